//! Mutual TLS with the one client whose certificate Terraform put in our environment.

use std::sync::Arc;

use anyhow::{Context, Result};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::client::danger::HandshakeSignatureValid;
use tokio_rustls::rustls::crypto::{self, WebPkiSupportedAlgorithms, aws_lc_rs};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, UnixTime};
use tokio_rustls::rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use tokio_rustls::rustls::{
    CertificateError, DigitallySignedStruct, DistinguishedName, Error, ServerConfig,
    SignatureScheme,
};

/// A fresh server certificate, and an acceptor that presents it.
pub struct Tls {
    pub certificate: CertificateDer<'static>,
    pub acceptor: TlsAcceptor,
}

impl Tls {
    pub fn for_client(client_pem: &str) -> Result<Self> {
        let client = CertificateDer::from_pem_slice(client_pem.as_bytes())
            .context("PLUGIN_CLIENT_CERT does not hold a PEM certificate")?;
        let provider = Arc::new(aws_lc_rs::default_provider());
        let verifier = PinnedClient {
            certificate: client,
            algorithms: provider.signature_verification_algorithms,
        };

        let server = rcgen::generate_simple_self_signed(["localhost".to_owned()])?;
        let certificate = server.cert.der().clone();
        let key = PrivatePkcs8KeyDer::from(server.signing_key.serialize_der());
        let mut config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_client_cert_verifier(Arc::new(verifier))
            .with_single_cert(vec![certificate.clone()], key.into())?;
        config.alpn_protocols = vec![b"h2".to_vec()];

        Ok(Self {
            certificate,
            acceptor: TlsAcceptor::from(Arc::new(config)),
        })
    }
}

/// Terraform's certificate is marked as a CA, which the stock verifier refuses in a client.
#[derive(Debug)]
struct PinnedClient {
    certificate: CertificateDer<'static>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ClientCertVerifier for PinnedClient {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        presented: &CertificateDer<'_>,
        _intermediates: &[CertificateDer<'_>],
        _now: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        if *presented == self.certificate {
            Ok(ClientCertVerified::assertion())
        } else {
            Err(CertificateError::UnknownIssuer.into())
        }
    }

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
}

#[cfg(test)]
mod tests {
    use base64::Engine;
    use base64::prelude::BASE64_STANDARD;
    use rcgen::{CertifiedKey, KeyPair};
    use tokio_rustls::TlsConnector;
    use tokio_rustls::rustls::{ClientConfig, RootCertStore};

    use super::*;

    fn new_client() -> CertifiedKey<KeyPair> {
        rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap()
    }

    async fn admits(tls: &Tls, client: Option<&CertifiedKey<KeyPair>>) -> bool {
        let mut roots = RootCertStore::empty();
        roots.add(tls.certificate.clone()).unwrap();
        let config = ClientConfig::builder_with_provider(Arc::new(aws_lc_rs::default_provider()))
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_root_certificates(roots);
        let config = match client {
            Some(client) => {
                let key = PrivatePkcs8KeyDer::from(client.signing_key.serialize_der());
                config
                    .with_client_auth_cert(vec![client.cert.der().clone()], key.into())
                    .unwrap()
            }
            None => config.with_no_client_auth(),
        };
        let (near, far) = tokio::io::duplex(1 << 16);
        let connect =
            TlsConnector::from(Arc::new(config)).connect("localhost".try_into().unwrap(), near);
        let (_client, server) = tokio::join!(connect, tls.acceptor.accept(far));
        server.is_ok()
    }

    #[tokio::test]
    async fn only_the_client_that_started_us_may_connect() {
        let client = new_client();
        let body = BASE64_STANDARD.encode(client.cert.der());
        let pem = format!("-----BEGIN CERTIFICATE-----\n{body}\n-----END CERTIFICATE-----\n");
        let tls = Tls::for_client(&pem).unwrap();

        assert!(admits(&tls, Some(&client)).await);
        assert!(!admits(&tls, Some(&new_client())).await);
        assert!(!admits(&tls, None).await);
    }
}
