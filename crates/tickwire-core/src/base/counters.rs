//! Structs of counts that add up.

macro_rules! counters {
    ($(#[$doc:meta])* $name:ident { $($(#[$meaning:meta])* $field:ident,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$meaning])* pub $field: u64,)+
        }

        impl $name {
            /// Each count, with its field's name.
            pub fn named(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
                [$((stringify!($field), self.$field)),+].into_iter()
            }
        }

        impl std::ops::Sub for $name {
            type Output = Self;

            /// What has been counted since an earlier reading.
            fn sub(self, earlier: Self) -> Self {
                Self { $($field: self.$field.saturating_sub(earlier.$field)),+ }
            }
        }

        impl std::ops::AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                $(self.$field += other.$field;)+
            }
        }
    };
}

pub(crate) use counters;
