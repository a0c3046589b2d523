"""Keys and certificates for one embedded cluster."""

import base64
import ipaddress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import yaml
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from lab_helpers.files import write_atomically

_PEM = serialization.Encoding.PEM


def write_credentials(folder: Path, kubeconfig: Path, port: int) -> None:
    """The authority's key is never stored, so nobody can issue further credentials."""
    authority = _Authority()
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    server = authority.issue(_name("kube-apiserver"), ExtendedKeyUsageOID.SERVER_AUTH, loopback)
    admin = authority.issue(_name("learner", "system:masters"), ExtendedKeyUsageOID.CLIENT_AUTH)
    files = {
        "ca.crt": authority.certificate,
        "server.crt": server[0],
        "server.key": server[1],
        "admin.crt": admin[0],
        "admin.key": admin[1],
        "tokens.key": _pem(_new_key()),
    }
    for name, content in files.items():
        write_atomically(folder / name, content.decode())
    inline = {name: base64.b64encode(content).decode() for name, content in files.items()}
    cluster = {
        "server": f"https://127.0.0.1:{port}",
        "certificate-authority-data": inline["ca.crt"],
    }
    user = {"client-certificate-data": inline["admin.crt"], "client-key-data": inline["admin.key"]}
    document = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "schedlab", "cluster": cluster}],
        "users": [{"name": "learner", "user": user}],
        "contexts": [{"name": "schedlab", "context": {"cluster": "schedlab", "user": "learner"}}],
        "current-context": "schedlab",
    }
    write_atomically(kubeconfig, yaml.safe_dump(document))


class _Authority:
    def __init__(self) -> None:
        self._key = _new_key()
        self._name = _name("schedlab")
        signs_certificates = x509.KeyUsage(
            key_cert_sign=True,
            digital_signature=False,
            content_commitment=False,
            key_encipherment=False,
            data_encipherment=False,
            key_agreement=False,
            crl_sign=False,
            encipher_only=False,
            decipher_only=False,
        )
        self.certificate = self._sign(
            self._name, self._key, [x509.BasicConstraints(True, None), signs_certificates]
        )

    def issue(
        self, name: x509.Name, usage: x509.ObjectIdentifier, *extensions: x509.ExtensionType
    ) -> tuple[bytes, bytes]:
        key = _new_key()
        return self._sign(name, key, [x509.ExtendedKeyUsage([usage]), *extensions]), _pem(key)

    def _sign(
        self, name: x509.Name, key: ec.EllipticCurvePrivateKey, extensions: list[x509.ExtensionType]
    ) -> bytes:
        now = datetime.now(UTC)
        builder = x509.CertificateBuilder(
            issuer_name=self._name,
            subject_name=name,
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=now - timedelta(days=1),
            not_valid_after=now + timedelta(days=3650),
        )
        # Python 3.13 refuses certificates without key identifiers.
        identifiers = [
            x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()),
        ]
        for extension in [*extensions, *identifiers]:
            builder = builder.add_extension(extension, isinstance(extension, x509.BasicConstraints))
        return builder.sign(self._key, hashes.SHA256()).public_bytes(_PEM)


def _new_key() -> ec.EllipticCurvePrivateKey:
    return ec.generate_private_key(ec.SECP256R1())


def _pem(key: ec.EllipticCurvePrivateKey) -> bytes:
    form = serialization.PrivateFormat.TraditionalOpenSSL
    return key.private_bytes(_PEM, form, serialization.NoEncryption())


def _name(common: str, group: str | None = None) -> x509.Name:
    groups = [x509.NameAttribute(NameOID.ORGANIZATION_NAME, group)] if group else []
    return x509.Name([*groups, x509.NameAttribute(NameOID.COMMON_NAME, common)])
