// The encodings of a tile layer's data.
#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <stdexcept>

#include "scenes/import/tiled/tiled_element.hpp"
#include "scenes/io/text.hpp"

namespace sat::tiled {
namespace {

[[noreturn]] void refuse_excess(std::size_t size) {
  throw std::runtime_error(
      fmt::format("the data decompresses past its limit of {} bytes, four for each tile", size));
}

std::string inflated(std::string& packed, std::size_t size) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  std::string bytes(size + 1, '\0');
  z_stream stream{};
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  const int status = inflate(&stream, Z_FINISH);
  bytes.resize(stream.total_out);
  inflateEnd(&stream);
  if (bytes.size() > size) refuse_excess(size);
  if (status != Z_STREAM_END) throw std::runtime_error("the compressed data is damaged or cut short");
  return bytes;
}

std::string unpacked_zstd(const std::string& packed, std::size_t size) {
  std::string bytes(size, '\0');
  const std::size_t result = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
  if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall) refuse_excess(size);
  if (ZSTD_isError(result) != 0) throw std::runtime_error("the compressed data is damaged or cut short");
  bytes.resize(result);
  return bytes;
}

}  // namespace

std::string unpacked(std::string packed, std::string_view compression, std::size_t size) {
  if (compression.empty() || packed.empty()) return packed;
  if (compression == "zlib" || compression == "gzip") return inflated(packed, size);
  if (compression == "zstd") return unpacked_zstd(packed, size);
  throw std::runtime_error("unknown compression " + excerpt(compression));
}

}  // namespace sat::tiled
