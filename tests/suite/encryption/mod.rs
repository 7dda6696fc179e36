//! SSH, HTTPS and proxies.
