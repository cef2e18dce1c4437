#include "net/tls.h"

#include <event2/buffer.h>
#include <event2/bufferevent_ssl.h>
#include <event2/event.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <string.h>

// libevent reads no more than this ahead of its owner.
enum { READ_AHEAD = 32768 };

static void explain_failure(const char *path, const char *wanted, Error *error) {
    const unsigned long first = ERR_peek_error();
    const char *reason = ERR_reason_error_string(first);
    ERR_clear_error();
    if (ERR_SYSTEM_ERROR(first)) {
        error_set(error, "%s: %s", path, strerror(ERR_GET_REASON(first)));
    } else {
        error_set(error, "%s is not %s (%s)", path, wanted, reason ? reason : "unreadable");
    }
}

Certificate *certificate_load(const char *chain, const char *key, Error *error) {
    static char no_passphrase[] = ""; // or OpenSSL would ask for one at the terminal
    ERR_clear_error();
    SSL_CTX *context = SSL_CTX_new(TLS_server_method());
    SSL_CTX_set_default_passwd_cb_userdata(context, no_passphrase);
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_options(context, SSL_OP_IGNORE_UNEXPECTED_EOF | SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    if (SSL_CTX_use_certificate_chain_file(context, chain) != 1) {
        explain_failure(chain, "a certificate in PEM form", error);
    } else if (SSL_CTX_use_PrivateKey_file(context, key, SSL_FILETYPE_PEM) != 1 ||
               SSL_CTX_check_private_key(context) != 1) {
        explain_failure(key, "that certificate's key, in PEM form with no passphrase", error);
    } else {
        return context;
    }
    SSL_CTX_free(context);
    return NULL;
}

void certificate_free(Certificate *certificate) {
    SSL_CTX_free(certificate);
}

struct bufferevent *tls_accept(Certificate *certificate, struct event_base *base, int socket) {
    struct bufferevent *events =
        certificate
            ? bufferevent_openssl_socket_new(base, socket, SSL_new(certificate),
                                             BUFFEREVENT_SSL_ACCEPTING, BEV_OPT_CLOSE_ON_FREE)
            : bufferevent_socket_new(base, socket, BEV_OPT_CLOSE_ON_FREE);
    bufferevent_setwatermark(events, EV_READ, 0, READ_AHEAD);
    return events;
}

void tls_finish(struct bufferevent *events) {
    struct evbuffer *output = bufferevent_get_output(events);
    const int length = (int)evbuffer_get_length(output);
    SSL *ssl = bufferevent_openssl_get_ssl(events);
    evbuffer_unfreeze(output, true);
    if (!ssl) {
        evbuffer_write(output, bufferevent_getfd(events));
    } else if (SSL_is_init_finished(ssl)) {
        const char *bytes = (const char *)evbuffer_pullup(output, -1);
        int done = 0;
        for (int count = 1; done < length && count > 0; done += count > 0 ? count : 0) {
            count = SSL_write(ssl, bytes + done, length - done);
        }
        if (done == length) {
            SSL_shutdown(ssl);
        }
    }
    ERR_clear_error();
}
