//! Which servers a client believes.

use crate::{Fingerprint, NetError};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use std::sync::Arc;

/// Which servers a client believes. There is no way to believe them all.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Trust {
    /// The one whose certificate has this fingerprint.
    Pin(Fingerprint),
    /// Any whose certificate names the host and leads to one of the system's roots.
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
            Self::SystemRoots => {
                let mut roots = RootCertStore::empty();
                roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
                builder.with_root_certificates(roots)
            }
        };
        Ok(builder.with_no_client_auth())
    }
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
                "the server's certificate has the fingerprint {found}, but the pin is {}",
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
