# The package serves TLS from its first start, with the certificate that ssl-cert makes.
s|^#tls_listen =$|tls_listen = *:4443|
s|^#tls_certificate =$|# These are self-signed, so a player's client will ask whether to trust them. See docs/clients.md.\
tls_certificate = /etc/ssl/certs/ssl-cert-snakeoil.pem|
s|^#tls_key =$|tls_key = /etc/ssl/private/ssl-cert-snakeoil.key|
