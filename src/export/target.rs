//! Putting an export on disk without destroying the GM's own work.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use atomic_write_file::AtomicWriteFile;

use super::{Format, TEXT_MAPPER_FOOTER, markdown};

pub fn save(out: &Path, format: Format, bytes: &[u8], force: bool) -> Result<()> {
    // The rename would replace a link, not the file that it leads to.
    let path = out.canonicalize().unwrap_or_else(|_| out.to_owned());
    if path.exists() {
        ensure!(path.is_file(), "It is a folder or a device, not a file.");
        let old = fs::read(&path)?;
        let is_json = old.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&old).trim_ascii_start().starts_with(b"{");
        ensure!(!is_json, "It holds a campaign or other JSON, and is left as it is. Choose another name.");
        ensure!(
            force || may_replace(&old, format, bytes),
            "It exists and is not an earlier export, so it may be your own map or notes. Choose another name, or force it."
        );
    }
    let mut file = AtomicWriteFile::open(&path)?;
    file.write_all(bytes)?;
    Ok(file.commit()?)
}

/// The formats that a GM also writes by hand are replaced only where an export wrote them.
fn may_replace(old: &[u8], format: Format, new: &[u8]) -> bool {
    let header = |bytes| <[u8]>::split(bytes, |&byte| byte == b'\n').next();
    old.is_empty()
        || match format {
            Format::Svg | Format::Png | Format::Html => true,
            Format::Markdown => old.ends_with(markdown::FOOTER.as_bytes()),
            Format::TextMapper => old.ends_with(TEXT_MAPPER_FOOTER.as_bytes()),
            Format::Csv => header(old) == header(new),
        }
}
