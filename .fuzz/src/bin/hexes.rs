//! Hex names, amounts and map sizes.

#![no_main]

use hexcrawl::amount::Amount;
use hexcrawl::generate::Size;
use hexcrawl::map::Hex;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(hex) = text.parse::<Hex>() {
        assert_eq!(hex.to_string().parse(), Ok(hex));
    }
    if let Ok(amount) = text.parse::<Amount>() {
        assert_eq!(serde_json::from_str::<Amount>(&serde_json::to_string(&amount).unwrap()).unwrap(), amount);
    }
    let _ = text.parse::<Size>();
});
