//! A server's certificate, and the fingerprint that clients pin.

use crate::NetError;
use rustls::pki_types::pem;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fmt, str::FromStr};
use std::{fs::File, io, io::Read};

/// The SHA-256 hash of a certificate. As text it is 64 hexadecimal digits; colons and spaces are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    pub(crate) fn of(certificate: &CertificateDer<'_>) -> Self {
        let hash = ring::digest::digest(&ring::digest::SHA256, certificate);
        Self(hash.as_ref().try_into().expect("SHA-256 is 32 bytes"))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl FromStr for Fingerprint {
    type Err = NetError;

    fn from_str(text: &str) -> Result<Self, NetError> {
        let digits =
            text.replace(|letter: char| letter.is_whitespace() || [':', '\u{feff}'].contains(&letter), "");
        let malformed = |_| NetError::Certificate("a fingerprint is 64 hexadecimal digits".into());
        hex::FromHex::from_hex(digits).map(Self).map_err(malformed)
    }
}

/// Where a server's certificate comes from. Connections that are open outlast a change of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Certificate {
    /// Made by the server, to last this long, and made anew halfway through. Clients pin its fingerprint.
    SelfSigned(Duration),
    /// Read from PEM files, and again every hour.
    Files {
        /// The server's own certificate, and then any that lead to a root.
        chain: PathBuf,
        /// Its private key.
        key: PathBuf,
    },
}

impl Default for Certificate {
    /// Thirteen days, because browsers pin nothing that lasts fourteen.
    fn default() -> Self {
        Self::SelfSigned(Duration::from_secs(13 * 24 * 3_600))
    }
}

#[allow(deprecated, reason = "it lacks post-quantum key exchange, but builds quickly and everywhere")]
pub(crate) fn cryptography() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

pub(crate) type Identity = (Vec<CertificateDer<'static>>, PrivateKeyDer<'static>);

/// A self-signed certificate begins this long ago, for a client whose clock is slow.
const BACKDATING: Duration = Duration::from_secs(3_600);
/// Browsers pin no certificate that is valid for longer.
const LONGEST_PINNED: Duration = Duration::from_secs(14 * 24 * 3_600);

impl Certificate {
    pub(crate) fn is_too_long_for_browsers(&self) -> bool {
        matches!(self, Self::SelfSigned(lifetime) if *lifetime > LONGEST_PINNED - BACKDATING)
    }

    pub(crate) fn renewal(&self) -> Duration {
        match self {
            Self::SelfSigned(lifetime) => (*lifetime / 2).max(Duration::from_millis(500)),
            Self::Files { .. } => Duration::from_secs(3_600),
        }
    }

    pub(crate) fn load(&self) -> Result<Identity, NetError> {
        let unusable = |path: &Path, what, error| {
            NetError::Certificate(format!("{}: no PEM {what}: {error}", path.display()))
        };
        match self {
            Self::SelfSigned(lifetime) => self_sign(*lifetime)
                .map_err(|error| NetError::Certificate(format!("cannot make a certificate: {error}"))),
            Self::Files { chain, key } => {
                let certificates = read_pem(chain)
                    .and_then(|text| CertificateDer::pem_slice_iter(&text).collect::<Result<Vec<_>, _>>());
                let certificates = certificates.and_then(|found| match found.is_empty() {
                    true => Err(pem::Error::NoItemsFound),
                    false => Ok(found),
                });
                let certificates = certificates.map_err(|error| unusable(chain, "certificate", error))?;
                Ok((
                    certificates,
                    read_pem(key)
                        .and_then(|text| PrivateKeyDer::from_pem_slice(&text))
                        .map_err(|error| unusable(key, "private key", error))?,
                ))
            }
        }
    }
}

fn self_sign(lifetime: Duration) -> Result<Identity, rcgen::Error> {
    let (key, now) = (rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?, SystemTime::now());
    let mut parameters = rcgen::CertificateParams::new(["localhost".to_string()])?;
    parameters.not_before = (now - BACKDATING).into();
    parameters.not_after = (now + lifetime.min(Duration::from_secs(3_650 * 24 * 3_600))).into();
    Ok((vec![parameters.self_signed(&key)?.into()], PrivateKeyDer::Pkcs8(key.serialize_der().into())))
}

fn read_pem(path: &Path) -> Result<Vec<u8>, pem::Error> {
    let mut text = Vec::new();
    match File::open(path).and_then(|file| file.take((1 << 20) + 1).read_to_end(&mut text)) {
        Ok(..=0x10_0000) => Ok(text),
        Ok(_) => Err(pem::Error::Io(io::Error::other("it is over 1 MiB"))),
        Err(error) => Err(pem::Error::Io(error)),
    }
}
