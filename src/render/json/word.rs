//! A value as its published word.

use std::marker::PhantomData;

use serde::Serialize;

/// The word of one variant of `T`. The type lets the pages' checker know every word that it can be.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct Word<T>(&'static str, #[serde(skip)] PhantomData<T>);

impl<T: Into<&'static str>> From<T> for Word<T> {
    fn from(value: T) -> Self {
        Self(value.into(), PhantomData)
    }
}

impl<'a, T> From<&'a T> for Word<T>
where
    &'a T: Into<&'static str>,
{
    fn from(value: &'a T) -> Self {
        Self(value.into(), PhantomData)
    }
}

#[cfg(test)]
impl<T: strum::VariantNames> ts_rs::TS for Word<T> {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(_: &ts_rs::Config) -> String {
        let quoted: Vec<String> = T::VARIANTS.iter().map(|word| format!("{word:?}")).collect();
        format!("({})", quoted.join(" | "))
    }

    fn inline(config: &ts_rs::Config) -> String {
        Self::name(config)
    }
}
