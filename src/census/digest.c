/* Computes digests with OpenSSL, if the build has it. */
#include "digest.h"

#if HAVE_OPENSSL

#include <openssl/evp.h>
#include <string.h>

bool digest_text(DigestKind kind, const char *text, Digest *digest, Error *error)
{
    const EVP_MD *method = kind == DIGEST_MD5 ? EVP_md5() : EVP_sha256();
    return EVP_Digest(text, strlen(text), digest->bytes, NULL, method, NULL) == 1 ||
           error_set(error, "OpenSSL could not compute %s", kind == DIGEST_MD5 ? "MD5" : "SHA-256");
}

#else

bool digest_text(DigestKind kind, const char *text, Digest *digest, Error *error)
{
    (void)kind;
    (void)text;
    *digest = (Digest){{0}};
    return error_set(error, "tlife was built without OpenSSL, which soups need; install "
                            "libssl-dev (or openssl-devel) and rebuild tlife");
}

#endif
