//! Mutual TLS between two sides that each know the other's one certificate.

use std::sync::Arc;

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tokio_rustls::rustls::client::danger::{
    HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier,
};
use tokio_rustls::rustls::crypto::{self, CryptoProvider, WebPkiSupportedAlgorithms, aws_lc_rs};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use tokio_rustls::rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, DistinguishedName, Error, ServerConfig,
    SignatureScheme,
};
use tokio_rustls::{TlsAcceptor, TlsConnector};

pub const HOST: &str = "localhost";

/// A certificate and its key, for the life of one process.
pub struct Credentials {
    pub certificate: CertificateDer<'static>,
    key: PrivatePkcs8KeyDer<'static>,
}

impl Credentials {
    pub fn generate() -> Result<Self> {
        let made = rcgen::generate_simple_self_signed([HOST.to_owned()])?;
        Ok(Self {
            certificate: made.cert.der().clone(),
            key: made.signing_key.serialize_der().into(),
        })
    }

    pub fn pem(&self) -> String {
        let body = BASE64_STANDARD.encode(&self.certificate);
        format!("-----BEGIN CERTIFICATE-----\n{body}\n-----END CERTIFICATE-----\n")
    }

    /// Admits only this client.
    pub fn acceptor(self, client: CertificateDer<'static>) -> Result<TlsAcceptor> {
        let (provider, verifier) = pin(client);
        let mut config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_client_cert_verifier(verifier)
            .with_single_cert(vec![self.certificate], self.key.into())?;
        config.alpn_protocols = vec![b"h2".to_vec()];
        Ok(Arc::new(config).into())
    }

    /// Trusts only this server.
    pub fn connector(self, server: CertificateDer<'static>) -> Result<TlsConnector> {
        let (provider, verifier) = pin(server);
        let mut config = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(verifier)
            .with_client_auth_cert(vec![self.certificate], self.key.into())?;
        config.alpn_protocols = vec![b"h2".to_vec()];
        Ok(Arc::new(config).into())
    }
}

pub fn from_pem(pem: &str) -> Result<CertificateDer<'static>> {
    CertificateDer::from_pem_slice(pem.as_bytes())
        .context("PLUGIN_CLIENT_CERT does not hold a PEM certificate")
}

fn pin(certificate: CertificateDer<'static>) -> (Arc<CryptoProvider>, Arc<Pinned>) {
    let provider = aws_lc_rs::default_provider();
    let verifier = Pinned {
        certificate,
        algorithms: provider.signature_verification_algorithms,
    };
    (provider.into(), verifier.into())
}

/// Go's side marks its certificate as a CA, which the stock verifiers refuse in a peer.
#[derive(Debug)]
struct Pinned {
    certificate: CertificateDer<'static>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Pinned {
    fn verify(&self, presented: &CertificateDer<'_>) -> Result<(), Error> {
        if *presented == self.certificate {
            Ok(())
        } else {
            Err(CertificateError::UnknownIssuer.into())
        }
    }
}

/// The methods that both verifier traits have.
macro_rules! verify_signatures {
    () => {
        fn verify_tls12_signature(
            &self,
            message: &[u8],
            certificate: &CertificateDer<'_>,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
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
    };
}

impl ClientCertVerifier for Pinned {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        presented: &CertificateDer<'_>,
        _intermediates: &[CertificateDer<'_>],
        _now: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        (self.verify(presented)).map(|()| ClientCertVerified::assertion())
    }

    verify_signatures!();
}

impl ServerCertVerifier for Pinned {
    fn verify_server_cert(
        &self,
        presented: &CertificateDer<'_>,
        _intermediates: &[CertificateDer<'_>],
        _name: &ServerName<'_>,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        (self.verify(presented)).map(|()| ServerCertVerified::assertion())
    }

    verify_signatures!();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn new() -> Credentials {
        Credentials::generate().unwrap()
    }

    /// Whether the client and the server each accept the other.
    async fn meet(connector: TlsConnector, acceptor: TlsAcceptor) -> bool {
        let (near, far) = tokio::io::duplex(1 << 16);
        let connect = connector.connect(HOST.try_into().unwrap(), near);
        let (client, server) = tokio::join!(connect, acceptor.accept(far));
        client.is_ok() && server.is_ok()
    }

    #[tokio::test]
    async fn each_side_takes_only_the_certificate_that_it_was_given() {
        for (knows_client, knows_server) in [(true, true), (false, true), (true, false)] {
            let (client, server) = (new(), new());
            let pin = |known: bool, peer: &Credentials| {
                from_pem(&if known { peer.pem() } else { new().pem() }).unwrap()
            };
            let pins = (pin(knows_client, &client), pin(knows_server, &server));
            let acceptor = server.acceptor(pins.0).unwrap();
            let met = meet(client.connector(pins.1).unwrap(), acceptor).await;
            assert_eq!(met, knows_client && knows_server);
        }
    }

    #[tokio::test]
    async fn a_client_with_no_certificate_is_refused() {
        let server = new();
        let (provider, verifier) = pin(server.certificate.clone());
        let config = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .unwrap()
            .dangerous()
            .with_custom_certificate_verifier(verifier)
            .with_no_client_auth();
        let acceptor = server.acceptor(new().certificate).unwrap();
        assert!(!meet(Arc::new(config).into(), acceptor).await);
    }
}
