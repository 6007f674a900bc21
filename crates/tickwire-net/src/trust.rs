//! Which servers a client believes.

use crate::{Fingerprint, NetError};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, CryptoProvider, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use std::sync::Arc;

/// Which servers a client believes. There is no way to believe them all.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Trust {
    /// The one whose certificate has this fingerprint.
    Pin(Fingerprint),
    /// Any whose certificate names the host and is trusted by the system, or leads to a root in
    /// `SSL_CERT_FILE` or `SSL_CERT_DIR` if either is set.
    SystemRoots,
}

impl Trust {
    pub(crate) fn tls(self) -> Result<ClientConfig, NetError> {
        let provider = crate::certificate::cryptography();
        let algorithms = provider.signature_verification_algorithms;
        let builder = ClientConfig::builder_with_provider(provider.into())
            .with_protocol_versions(&[&rustls::version::TLS13]);
        let builder = builder.map_err(|error| NetError::Certificate(error.to_string()))?;
        let builder = match self {
            Self::Pin(pin) => {
                builder.dangerous().with_custom_certificate_verifier(Arc::new(Pinned { pin, algorithms }))
            }
            Self::SystemRoots => match platform_verifier(Arc::clone(builder.crypto_provider())) {
                Some(verifier) => builder.dangerous().with_custom_certificate_verifier(verifier),
                None => {
                    let mut roots = RootCertStore::empty();
                    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
                    builder.with_root_certificates(roots)
                }
            },
        };
        Ok(builder.with_no_client_auth())
    }
}

/// The system's own judgement of a certificate, which on Windows and Apple's systems follows an
/// organisation's roots and policies. `None` where the roots are to be read from files instead.
fn platform_verifier(provider: Arc<CryptoProvider>) -> Option<Arc<dyn ServerCertVerifier>> {
    let names_files = ["SSL_CERT_FILE", "SSL_CERT_DIR"].iter().any(|name| std::env::var_os(name).is_some());
    // Android's panics unless the app has handed it the Java runtime.
    if names_files || cfg!(target_os = "android") {
        return None;
    }
    Some(Arc::new(rustls_platform_verifier::Verifier::new(provider).ok()?))
}

#[derive(Debug)]
struct Pinned {
    pin: Fingerprint,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Pinned {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        match Fingerprint::of(certificate) {
            found if found == self.pin => Ok(ServerCertVerified::assertion()),
            found => Err(Error::General(format!(
                "the server's certificate has the fingerprint {found}, but the pin is {}; a self-signed one changes whenever its server starts",
                self.pin
            ))),
        }
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(rustls::PeerIncompatible::Tls13RequiredForQuic.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
