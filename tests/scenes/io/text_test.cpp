#include "scenes/io/text.hpp"

#include <gtest/gtest.h>

#include "scenes/io/input_error.hpp"
#include "scenes/io/json/json.hpp"
#include "scenes/io/line_source.hpp"

namespace sat {
namespace {

using namespace std::string_literals;

template <class Unit>
std::string bytes_of_units(std::basic_string_view<Unit> units, bool big_endian) {
  std::string bytes;
  for (const Unit unit : units)
    for (std::size_t i = 0; i < sizeof(Unit); ++i)
      bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof(Unit) - 1 - i : i)));
  return bytes;
}

TEST(DecodeText, ReadsWideTextWithAnyNumberOfMarks) {
  std::u16string utf16 = u"a café\r\n墙😀";
  std::u32string utf32 = U"a café\r\n墙😀";
  for (int marks = 0; marks < 3; ++marks) {
    for (const bool big_endian : {false, true}) {
      EXPECT_EQ(decode_text(bytes_of_units<char16_t>(utf16, big_endian), "f"), "a café\n墙😀");
      EXPECT_EQ(decode_text(bytes_of_units<char32_t>(utf32, big_endian), "f"), "a café\n墙😀");
    }
    utf16.insert(0, u"\uFEFF");
    utf32.insert(0, U"\uFEFF");
  }
}

// Statistical detectors take each of these for another code page.
TEST(DecodeText, OneAccentIsEnough) {
  EXPECT_EQ(decode_text("café", "f"), "café");
  EXPECT_EQ(decode_text("über", "f"), "über");
  EXPECT_EQ(decode_text("ni\xF1o", "f"), "niño");
  EXPECT_EQ(decode_text("t\xEAte", "f"), "tête");
}

TEST(DecodeText, StrayBytesAreWindows1252AndSpoilNothingElse) {
  EXPECT_EQ(decode_text("墙 \x96\x80\x81 é\xE9", "f"), "墙 –€? éé");
}

TEST(DecodeText, BrokenWideCharactersAreMarked) {
  const std::u16string units{u'a', u'b', 0xD800, u'c', 0xDC00, 0xD800};
  EXPECT_EQ(decode_text(bytes_of_units<char16_t>(units, false) + 'x', "f"), "ab\uFFFDc\uFFFD\uFFFD");
}

TEST(DecodeText, AZeroByteMayOnlyEndTheText) {
  EXPECT_EQ(decode_text("\uFEFF\uFEFFtext\x1A\0"s, "f"), "text");
  EXPECT_EQ(decode_text("\xFF\xFE", "f"), "");
  EXPECT_THROW(decode_text("some\0text"s, "f"), InputError);
}

TEST(DecodeText, JsonEscapesAreUtf16) {
  EXPECT_EQ(json::Document(R"("\u00e9\ud83d\ude00\n\ud83d\\u0041\u0041")", "f").root().string(),
            "é😀\n\uFFFD\\u0041A");
}

TEST(LineSource, FindsNoNewlineBetweenTwoWideCharacters) {
  LineSource source(bytes_of_units<char16_t>(u"ab\u0A05\u4E00\n墙", false), "f");
  EXPECT_EQ(source.next(true).value().text, "ab\u0A05\u4E00");
  EXPECT_EQ(source.next(true).value().text, "墙");
}

}  // namespace
}  // namespace sat
