//! The names and lines of generated places.

use std::collections::BTreeSet;

use hexcrawl::generate::Theme;

use super::{features, generated, regions};

fn repeats<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    let mut seen = BTreeSet::new();
    texts.filter(|&text| !seen.insert(text)).count()
}

#[test]
fn a_region_repeats_no_name_and_hardly_a_line() {
    let (mut all, mut texts, mut openings) = (0, 0, 0);
    for (label, map) in regions() {
        assert_eq!(repeats(features(&map).map(|(_, feature)| feature.name.as_str())), 0, "{label}");
        all += features(&map).count();
        texts += repeats(features(&map).map(|(_, feature)| feature.text.as_str()));
        openings += repeats(features(&map).filter_map(|(_, feature)| feature.text.split(". ").next()));
    }
    assert!(texts * 200 < all, "{texts} of {all} texts");
    assert!(openings * 15 < all, "{openings} of {all} opening sentences");
}

#[test]
fn every_line_is_a_well_formed_sentence() {
    for &theme in Theme::ALL {
        let map = generated("70x70", theme, 1);
        for (hex, feature) in features(&map) {
            let details = map.details(hex);
            let hint = Some(&details.description).filter(|hint| !hint.is_empty());
            for line in [&feature.text, &details.key].into_iter().chain(hint) {
                assert!(line.ends_with(['.', '\'']) && !line.contains(['{', '}', '[', ']', '|', '\n']), "{line}");
                assert!(line.split(". ").all(|sentence| !sentence.starts_with(char::is_lowercase)), "{line}");
                let words: Vec<String> = line.split(' ').map(str::to_lowercase).collect();
                for pair in words.windows(2) {
                    let vowel = pair[1].starts_with(['a', 'e', 'i', 'o', 'u'])
                        || ["hour", "heir"].iter().any(|silent| pair[1].starts_with(silent));
                    let article = if vowel && !pair[1].starts_with("one-") { "an" } else { "a" };
                    let is_article = |word: &String| ["a", "an", "the"].contains(&word.as_str());
                    assert!(!["a", "an"].contains(&pair[0].as_str()) || pair[0] == article, "{line}");
                    assert!(!pair[0].is_empty() && !pair.iter().all(is_article), "{line}");
                }
            }
        }
    }
}
