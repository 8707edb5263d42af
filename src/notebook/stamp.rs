//! What a file says of itself, so that a teacher's sheet and a contest need not guess.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Notebook, exercise};

/// It is in files and links, so this form must stay readable.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Stamp {
    /// The path of the exercise that it answers, such as `packs/Week 1/exercises/2_double`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exercise: Option<String>,
    /// A random word that the site gives to each pupil.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) author: Option<String>,
    /// Of two from one author, the newer has the greater.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) version: Option<u64>,
    /// Whether the pupil chose it as their entry for a contest.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub(crate) entry: bool,
}

impl Stamp {
    /// One that is damaged says nothing.
    pub(super) fn read(json: Option<&Value>) -> Self {
        json.and_then(|json| Self::deserialize(json).ok()).unwrap_or_default()
    }

    pub(super) fn written(&self) -> Option<Value> {
        serde_json::to_value(self).ok().filter(|_| *self != Self::default())
    }
}

impl Notebook {
    /// Its stamp. A script in a backup from before stamps says much the same in its header.
    pub(crate) fn known_stamp(&self) -> Stamp {
        let Some(backup) = self.backup.as_ref().filter(|_| self.stamp == Stamp::default()) else {
            return self.stamp.clone();
        };
        let lesson = backup["lesson"].as_str().or(backup["id"].as_str());
        Stamp {
            exercise: lesson.filter(|path| exercise::split(path).is_some()).map(String::from),
            version: backup["updated"].as_u64(),
            ..Stamp::default()
        }
    }
}
