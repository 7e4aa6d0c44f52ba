//! Where the page is found.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, TcpListener};

use anyhow::{Context, Result};
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

/// The same from one evening to the next, so that a bookmark keeps working.
const USUAL_PORT: u16 = 8737;

/// How the names of interfaces for containers, virtual machines and VPNs begin. Phones are seldom on those.
const VIRTUAL: [&str; 12] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "tap", "wg", "tailscale"];

pub fn listen(port: Option<u16>, room: bool) -> Result<TcpListener> {
    let on = if room { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let wanted = port.unwrap_or(USUAL_PORT);
    let listener = match TcpListener::bind((on, wanted)) {
        Err(error) if port.is_none() && error.kind() == ErrorKind::AddrInUse => TcpListener::bind((on, 0)),
        listener => listener,
    };
    listener.with_context(|| format!("Cannot listen on port {wanted}"))
}

pub fn host(room: bool) -> Result<Ipv4Addr> {
    if !room {
        return Ok(Ipv4Addr::LOCALHOST);
    }
    let interfaces = if_addrs::get_if_addrs().context("Cannot list this machine's networks")?;
    let addresses = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) => Some((interface.name.as_str(), interface.is_oper_up(), ip)),
        IpAddr::V6(_) => None,
    });
    likeliest(addresses).context("This machine is on no network. Join the room's Wi-Fi, and try again.")
}

/// Of interfaces' names, whether they are up, and their addresses: the one that a phone in the room would reach.
fn likeliest<'a>(interfaces: impl Iterator<Item = (&'a str, bool, Ipv4Addr)>) -> Option<Ipv4Addr> {
    let doubt = |&(name, is_up, ip): &(&str, bool, Ipv4Addr)| {
        let is_virtual = VIRTUAL.iter().any(|start| name.to_lowercase().starts_with(start));
        (is_virtual, !is_up, ip.is_link_local(), !ip.is_private(), ip.octets()[0] != 192)
    };
    interfaces.filter(|(.., ip)| !ip.is_loopback()).min_by_key(doubt).map(|(.., ip)| ip)
}

/// 80 random bits, in characters that are hard to mistake when typed into a TV.
pub fn secret_path() -> String {
    const CHARACTERS: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";
    let word = rand::random::<[u8; 16]>().map(|byte| char::from(CHARACTERS[usize::from(byte % 32)]));
    format!("/{}/", String::from_iter(word))
}

/// A QR code in half blocks, with its quiet zone, to be drawn black on white. Empty if the text is too long for one.
pub fn qr_lines(address: &str) -> Vec<String> {
    let code = QrCode::with_error_correction_level(address, EcLevel::L);
    code.map(|code| code.render::<Dense1x2>().build().lines().map(str::to_owned).collect()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_network_beats_containers_and_tunnels() {
        let all =
            [("lo", [127, 0, 0, 1]), ("docker0", [172, 17, 0, 1]), ("wg0", [192, 168, 9, 2]), ("wlan0", [10, 0, 0, 7])];
        let among = |first: usize| likeliest(all[..first].iter().map(|&(name, ip)| (name, true, ip.into())));
        assert_eq!(among(4), Some([10, 0, 0, 7].into()));
        assert_eq!(among(1), None);
    }

    #[test]
    fn the_longest_address_fits_a_small_terminal_with_its_quiet_zone() {
        let lines = qr_lines(&format!("http://192.168.100.100:65535{}", secret_path()));
        assert_eq!((lines.len(), lines[0].chars().count()), (19, 29 + 2 * 4));
        assert!(lines[..2].concat().trim().is_empty() && lines[2].starts_with("    █▀▀▀▀▀█"));
    }
}
