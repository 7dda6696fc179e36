//! The certificate and key for HTTPS: read once at the start, with any fault named then.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};
use std::{fs, io};

use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::ParsedCertificate;
use tokio_rustls::rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio_rustls::rustls::{self, CertificateError, RootCertStore, ServerConfig};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Debug, thiserror::Error)]
pub(crate) enum TlsError {
    #[error("cannot read {path}, named by {setting}: {cause}")]
    Unreadable { path: PathBuf, setting: &'static str, cause: io::Error },
    #[error("{0} holds no certificate; tls_certificate takes a PEM file, with BEGIN CERTIFICATE")]
    NoCertificate(PathBuf),
    #[error("{0} holds no usable key; tls_key takes a PEM file with a key that has no passphrase")]
    NoKey(PathBuf),
    #[error("the key in {key} does not match the certificate in {certificate}")]
    Mismatched { certificate: PathBuf, key: PathBuf },
    #[error("the certificate in {path} expired on {date}; ask for a new one")]
    Expired { path: PathBuf, date: String },
    #[error("the certificate in {path} is not valid until {date}; check this machine's clock")]
    Early { path: PathBuf, date: String },
    #[error("cannot use {path}: {cause}")]
    Unusable { path: PathBuf, cause: rustls::Error },
}

/// A certificate that is in date, with its key.
pub(crate) struct Tls {
    pub acceptor: TlsAcceptor,
    certificate: CertificateDer<'static>,
}

impl Tls {
    pub(crate) fn load(certificate_file: &Path, key_file: &Path) -> Result<Self, TlsError> {
        let unusable = |path: &Path, cause| TlsError::Unusable { path: path.into(), cause };
        // It lacks post-quantum key exchange, but the provider that has it is a far larger C build.
        #[expect(deprecated, reason = "SSH already uses ring")]
        let provider = Arc::new(ring::default_provider());
        let mut chain = read_chain(certificate_file)?;
        let key = PrivateKeyDer::from_pem_slice(&read(key_file, "tls_key")?)
            .map_err(|_| TlsError::NoKey(key_file.into()))?;
        let key = provider
            .key_provider
            .load_private_key(key)
            .map_err(|cause| unusable(key_file, cause))?;

        // The server's own certificate must be sent first, but some issuers list it last.
        let is_own = |certificate: &CertificateDer<'static>| {
            CertifiedKey::new(vec![certificate.clone()], key.clone()).keys_match().is_ok()
        };
        let Some(own) = chain.iter().position(is_own) else {
            ParsedCertificate::try_from(&chain[0])
                .map_err(|cause| unusable(certificate_file, cause))?;
            return Err(TlsError::Mismatched {
                certificate: certificate_file.into(),
                key: key_file.into(),
            });
        };
        chain[..=own].reverse();
        let certificate = chain[0].clone();
        check_dates(&certificate, certificate_file)?;

        let config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map_err(|cause| unusable(certificate_file, cause))?
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(SingleCertAndKey::from(CertifiedKey::new(chain, key))));
        Ok(Self { acceptor: Arc::new(config).into(), certificate })
    }

    /// Whether a browser would take the certificate as this host's.
    pub(crate) fn is_for(&self, host: &str) -> bool {
        let name = ServerName::try_from(host.trim_matches(['[', ']']));
        match (ParsedCertificate::try_from(&self.certificate), name) {
            (Ok(certificate), Ok(name)) => verify_server_name(&certificate, &name).is_ok(),
            _ => false,
        }
    }
}

fn read(path: &Path, setting: &'static str) -> Result<Vec<u8>, TlsError> {
    let bytes = fs::read(path).map_err(|cause| TlsError::Unreadable {
        path: path.into(),
        setting,
        cause,
    })?;
    Ok(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes).to_vec())
}

/// Never empty.
fn read_chain(path: &Path) -> Result<Vec<CertificateDer<'static>>, TlsError> {
    let pem = read(path, "tls_certificate")?;
    let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(&pem).collect();
    chain.ok().filter(|chain| !chain.is_empty()).ok_or_else(|| TlsError::NoCertificate(path.into()))
}

/// Verifying looks at the dates before the issuer. With no issuer trusted, it always fails, and
/// only how it fails matters.
fn check_dates(certificate: &CertificateDer, path: &Path) -> Result<(), TlsError> {
    let verdict = ParsedCertificate::try_from(certificate).and_then(|certificate| {
        let no_issuers = RootCertStore::empty();
        verify_server_cert_signed_by_trust_anchor(
            &certificate,
            &no_issuers,
            &[],
            UnixTime::now(),
            &[],
        )
    });
    let Err(rustls::Error::InvalidCertificate(fault)) = verdict else { return Ok(()) };
    let date = |time: UnixTime| {
        humantime::format_rfc3339(UNIX_EPOCH + Duration::from_secs(time.as_secs())).to_string()
    };
    match fault {
        CertificateError::ExpiredContext { not_after, .. } => {
            Err(TlsError::Expired { path: path.into(), date: date(not_after) })
        }
        CertificateError::NotValidYetContext { not_before, .. } => {
            Err(TlsError::Early { path: path.into(), date: date(not_before) })
        }
        _ => Ok(()),
    }
}
