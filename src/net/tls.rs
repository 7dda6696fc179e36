//! The certificate and key for HTTPS: read once at the start, with any fault named then.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::ParsedCertificate;
use tokio_rustls::rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio_rustls::rustls::{self, CertificateError, RootCertStore, ServerConfig};

/// Object identifiers as DER has them: the curve P-521, and PKCS #7's signed data.
const P_521: &[u8] = &[0x06, 0x05, 0x2b, 0x81, 0x04, 0x00, 0x23];
const PKCS_7: &[u8] = &[0x06, 0x09, 0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 0x01, 0x07, 0x02];

#[derive(Debug, thiserror::Error)]
pub(crate) enum TlsError {
    #[error("cannot read {path}, named by {setting}: {cause}")]
    Unreadable { path: PathBuf, setting: &'static str, cause: io::Error },
    #[error(
        "the server's user may not read {0}; make it that user's, which in the container is: \
         chown 10001 FILE"
    )]
    Forbidden(PathBuf),
    #[error(
        "{0} is a PKCS #7 bundle; convert it with: openssl pkcs7 -print_certs -in FILE -out lab.crt"
    )]
    Bundle(PathBuf),
    #[error("the key in {0} is P-521, which is not supported; ask for P-256, P-384 or RSA")]
    Curve(PathBuf),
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
        let key = PrivateKeyDer::from_pem_slice(as_pem(&read(key_file, "tls_key")?).as_bytes())
            .map_err(|_| TlsError::NoKey(key_file.into()))?;
        if holds(key.secret_der(), P_521) {
            return Err(TlsError::Curve(key_file.into()));
        }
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
    fs::read(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::PermissionDenied => TlsError::Forbidden(path.into()),
        _ => TlsError::Unreadable { path: path.into(), setting, cause },
    })
}

/// The parser passes over a block that does not start its line. Joining files leaves such blocks:
/// after a file with no last line end, or behind the next one's byte order mark.
fn as_pem(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.replace("-----BEGIN", "\n-----BEGIN")
}

fn holds(der: &[u8], identifier: &[u8]) -> bool {
    der.windows(identifier.len()).any(|window| window == identifier)
}

/// Never empty.
fn read_chain(path: &Path) -> Result<Vec<CertificateDer<'static>>, TlsError> {
    let bytes = read(path, "tls_certificate")?;
    let pem = as_pem(&bytes);
    let chain: Vec<_> = CertificateDer::pem_slice_iter(pem.as_bytes())
        .collect::<Result<_, _>>()
        .unwrap_or_default();
    // Windows labels such a bundle as a certificate.
    if pem.contains("BEGIN PKCS7") || holds(chain.first().map_or(&bytes[..], |first| first), PKCS_7)
    {
        Err(TlsError::Bundle(path.into()))
    } else if chain.is_empty() {
        Err(TlsError::NoCertificate(path.into()))
    } else {
        Ok(chain)
    }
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
        crate::model::Timestamp::from_seconds(time.as_secs().cast_signed()).to_string()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_is_whole_however_its_files_were_joined() {
        let own = include_str!("../../tests/suite/encryption/certificates/server.crt");
        let issuer = include_str!("../../tests/suite/encryption/certificates/issuer.crt");
        let file = tempfile::NamedTempFile::new().unwrap();
        for joint in ["", "\u{feff}", "\n\u{feff}", "\r\n"] {
            fs::write(&file, format!("{}{joint}{issuer}", own.trim_end())).unwrap();
            assert_eq!(read_chain(file.path()).unwrap().len(), 2, "{joint:?}");
        }
    }
}
