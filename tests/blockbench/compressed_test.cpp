// Compressed projects. The texts are what the npm package lzutf8 makes.

#include "blockbench/projects.hpp"
#include "import/blockbench/lzutf8.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::test {
namespace {

const std::string compressed_project =
    "\u3d91\u1b59\u2e8c\u1223\u53d9\u0999\u5ee4\u6d61\u3a2f\u5d99\u2e4e\u3696\u7b71\u08e8\u446a"
    "\u2e30\u113e\u4b08\u4dee\u5746\u634b\u3995\u6444\u3a5b\u3d91\u1b98\u2dac\u5223\u5112\u1dcb"
    "\u076d\u439f\u3290\u3c27\u74d0\u0206\u0ef8\u0740\u0244\u7d2c\u64a4\u5d1a\u0ca4\u0717\u2b4b"
    "\u0dac\u40c4\u726f\u3bb7\u0819\u4def\u0206\u53ab\u35c1\u6640\u6f76\u32b9\u0831\u03ed\u4617"
    "\u53c9\u0191\u5ece\u2c20\u30b7\u1931\u024d\u6207\u13ab\u39cc\u40cc\u6172\u1030\u5dd8\u2f24"
    "\u22c2\u137b\u49a5\u4ed2\u6e22\u1d2d\u4c0b\u0605\u4305\u6e5b\u03b0\u0152\u227d\u2ebe\u4000"
    "\u8001";

Result<std::string> decompressed(std::string_view text, std::size_t most_bytes = 1000) {
  return catch_input_error([&] { return detail::bedrock::decompress_lzutf8(text, most_bytes); });
}

TEST(BlockbenchCompression, EitherEndingAndZerosAreRead) {
  EXPECT_EQ(must(decompressed("\u30b1\u18f2\u2060\u8002\u8001")), "abcabcabcabc");
  EXPECT_EQ(must(decompressed("\u30b1\u18f2\u206c\u4000\u8000")), "abcabcabcabcd");
  EXPECT_EQ(must(decompressed("\u8002\u8002\u0c20\u8002\u8001")), std::string("\0\0\0\0a", 5));
}

TEST(BlockbenchCompression, AProjectOpensHoweverItWasSaved) {
  for (const std::string& text :
       {"<lz>" + compressed_project, "\xEF\xBB\xBF<lz>" + compressed_project + "\r\n"}) {
    const source::Model model = must(import_files({{"a.bbmodel", text}})).model;
    ASSERT_EQ(model.joints.size(), 3);
    EXPECT_EQ(model.joints[0].name, "Gr\u00f6\u00dfe \U0001f980 " + std::string(48, 'a'));
    EXPECT_EQ(model.joints[2].name, "Gr\u00f6\u00dfe \U0001f980");
  }
}

TEST(BlockbenchCompression, DamageAndExcessAreRefused) {
  for (std::size_t size = 0; size < compressed_project.size(); ++size) {
    EXPECT_TRUE(fails_with(decompressed(compressed_project.substr(0, size)), "cut short")) << size;
  }
  // A copy from before the start.
  EXPECT_TRUE(fails_with(decompressed("\u6202\u4000\u8000"), "damaged"));
  EXPECT_TRUE(fails_with(decompressed(compressed_project, 200), "unpacked; the limit is 200"));
}

}  // namespace
}  // namespace tactus::test
