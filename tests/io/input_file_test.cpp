#include "sim/io/files/input_file.h"

#include <doctest/doctest.h>
#include <lz4.h>
#include <lz4frame.h>
#include <lzf.h>
#include <snappy.h>
#include <zlib.h>
#include <zstd.h>

#include <string>
#include <vector>

#include "sim/io/files/small_file.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

using namespace std::string_literals;

std::string little_end(std::size_t number, int bytes) {
  std::string text;
  for (; bytes > 0; --bytes, number >>= 8U) text += static_cast<char>(number & 0xFFU);
  return text;
}

std::string big_end(std::size_t number, int bytes) {
  const std::string text = little_end(number, bytes);
  return {text.rbegin(), text.rend()};
}

std::string filled_by(const auto& compress) {
  std::string room(1U << 16U, '\0');
  room.resize(static_cast<std::size_t>(compress(room.data(), room.size())));
  return room;
}

std::string gzip_member(const std::string& text) {
  const Sandbox box;
  gzFile file = gzopen(box.path("z").c_str(), "wb");
  gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
  gzclose(file);
  return box.read("z");
}

std::string zstd_frame(const std::string& text) {
  return filled_by([&](char* to, std::size_t room) { return ZSTD_compress(to, room, text.data(), text.size(), 1); });
}

std::string lz4_frame(const std::string& text) {
  return filled_by(
      [&](char* to, std::size_t room) { return LZ4F_compressFrame(to, room, text.data(), text.size(), nullptr); });
}

std::string lz4_blocks(const std::string& text) {
  const std::string block = filled_by([&](char* to, std::size_t room) {
    return LZ4_compress_default(text.data(), to, static_cast<int>(text.size()), static_cast<int>(room));
  });
  return "LZ4Block%" + little_end(block.size(), 4) + little_end(text.size(), 4) + little_end(0, 4) + block +
         "LZ4Block\x15" + std::string(12, '\0');
}

std::string snappy_blocks(const std::string& text) {
  std::string block;
  snappy::Compress(text.data(), text.size(), &block);
  return "\x82SNAPPY\0"s + big_end(1, 4) + big_end(1, 4) + big_end(block.size(), 4) + block;
}

std::string lzf_blocks(const std::string& text) {
  const std::string block = filled_by([&](char* to, std::size_t room) {
    return lzf_compress(text.data() + 1, static_cast<unsigned>(text.size() - 1), to, static_cast<unsigned>(room));
  });
  return "ZV\0\0\1"s + text.front() + "ZV\1" + big_end(block.size(), 2) + big_end(text.size() - 1, 2) + block;
}

constexpr std::string (*kPackers[])(const std::string&) = {gzip_member, zstd_frame,    lz4_frame,
                                                           lz4_blocks,  snappy_blocks, lzf_blocks};

std::string numbered_lines(int first) {
  std::string text;
  for (int line = first; line < first + 2500; ++line) text += "línea " + std::to_string(line) + " €\n";
  return text;
}

std::string text_in(std::string bytes) {
  InputFile file{"file", std::move(bytes)};
  return read_small_file(file);
}

TEST_CASE("each compression is read, also where one stream follows another") {
  for (const auto pack : kPackers) {
    const std::string packed = pack(numbered_lines(0)) + pack(numbered_lines(2500));
    CAPTURE(packed.substr(0, 2));
    Sandbox box;
    CHECK(read_small_file(box.write("packed", packed)) == numbered_lines(0) + numbered_lines(2500));
  }
}

TEST_CASE("cut compressed data is an error, but a log keeps what came before the cut") {
  for (const auto pack : kPackers) {
    const std::string cut = pack(numbered_lines(0)) + pack(numbered_lines(2500)).substr(0, 300);
    CAPTURE(cut.substr(0, 2));
    CHECK_THROWS_WITH(text_in(cut), doctest::Contains("data is cut off"));
    InputFile log{"log", cut};
    log.read_as_log();
    CHECK(read_small_file(log).starts_with(numbered_lines(0)));
    CHECK(log.is_cut());
  }
}

TEST_CASE("damaged data and an archive that is not read are named") {
  CHECK_THROWS_WITH(text_in(zstd_frame("text") + "rubbish!"), doctest::Contains("the zstd data is damaged"));
  CHECK_THROWS_WITH(text_in(snappy_blocks("text") + "rubbish!"), doctest::Contains("the Snappy data is damaged"));
  CHECK_THROWS_WITH(text_in("BZh91AY"), doctest::Contains("packed with bzip2"));
}

TEST_CASE("text is UTF-8, with or without its mark, and no other encoding is tried") {
  CHECK(text_in("\xEF\xBB\xBFm\xC3\xBC\r\n") == "mü\n");
  CHECK(text_in("\xEF\xBB\xBF").empty());
  CHECK_THROWS_WITH(text_in("\xFF\xFEm\0\xFC\0\r\0\n\0"s), doctest::Contains("file:1: this is not UTF-8 text"));
  CHECK_THROWS_WITH(text_in("\uFFFD\n\xE4\n\n"), doctest::Contains("file:2: this is not UTF-8 text"));
}

TEST_CASE("bytes that are not text get their line and the encoding, in a log as a warning") {
  const std::string bytes = numbered_lines(0) + numbered_lines(0) + "m\xFCller\nnext\n";
  CHECK_THROWS_WITH(text_in(bytes), doctest::Contains("file:5001: this is not UTF-8 text"));
  CHECK_THROWS_WITH(text_in("cut \xE2\x82"), doctest::Contains("file:1: this is not UTF-8 text"));
  InputFile log{"log", bytes};
  log.read_as_log();
  CHECK(read_small_file(log).ends_with("m\uFFFDller\nnext\n"));
  REQUIRE(log.warnings().size() == 1);
  CHECK(log.warnings()[0].origin.line == 5001);
  CHECK(log.warnings()[0].cause.find("UTF-8") != std::string::npos);
}

TEST_CASE("a character may straddle two blocks") {
  for (std::size_t padding = 65533; padding <= 65536; ++padding) {
    const std::string text = std::string(padding, 'x') + "😀\n";
    CHECK(text_in(text) == text);
  }
}

}  // namespace
}  // namespace fairway::testing
