# Writes SITE/build.json. A server that compresses tells only the compressed size, which is no use to a progress
# bar; and the hash keeps a browser from mixing files that it has cached with those of a newer build.
file(SIZE ${SITE}/satscope.wasm size)
file(SHA256 ${SITE}/satscope.wasm hash)
string(SUBSTRING ${hash} 0 12 hash)
file(WRITE ${SITE}/build.json "{\"bytes\": ${size}, \"hash\": \"${hash}\"}\n")
