// Token strings and labelled tables in plain text. A maze runs from the line where it opens to the
// line where the next one does.
#include <memory>
#include <string>
#include <utility>

#include "engine/cat.h"
#include "io/formats/records/token_mazes.h"
#include "io/formats/text/line.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

// Prose around the mazes is passed over, but a maze of another kind must not vanish with it.
bool IsPlainRow(std::string_view line) {
  line = WithoutPadding(WithoutLineEnd(line));
  return !line.empty() && line.find_first_not_of("#.01OXSEGL ") == line.npos &&
         line.find_first_not_of(line[0]) != line.npos &&
         (line.size() > 2 || line.find_first_of("01") == line.npos);
}

class TokensDecoder : public Decoder {
 public:
  explicit TokensDecoder(Settings settings) : settings_(std::move(settings)) {}

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* /*scratch*/) const override {
    if (IsPlainRow(cursor.PeekLine())) {
      builder.Begin(settings_, cursor.line());
      builder.Fail(
          "this is a row of symbols, in a file of token strings; give each kind of maze a file of "
          "its own");
      builder.Finish();
      while (IsPlainRow(cursor.PeekLine())) PassLine(cursor);
      return;
    }
    if (!OpensTokenMaze(cursor.PeekLine())) return PassLine(cursor);
    builder.Begin(settings_, cursor.line());
    std::string text;
    do {
      if (!builder.failed()) text += cursor.PeekLine();
      if (std::ssize(text) > settings_.limits.record_bytes) {
        builder.Refuse(Refusal::kLimit,
                       Cat("the maze is longer than ", settings_.limits.record_bytes,
                           " bytes; raise --max-record-bytes"));
      }
      PassLine(cursor);
    } while (!cursor.AtEnd() && !OpensTokenMaze(cursor.PeekLine()) &&
             !IsPlainRow(cursor.PeekLine()));
    if (const std::optional<TokenMaze> maze = FindTokenMaze(text); maze && !builder.failed()) {
      ReadTokenMaze(*maze, builder);
      if (!maze->path.empty()) builder.SetAnswerText(maze->path);
    }
    builder.Finish();
  }

  std::optional<int64_t> GuessStart(std::string_view window, int64_t window_offset,
                                    int64_t from) const override {
    for (size_t at = window.find('\n') + 1, end = 0; at != 0; at = end + 1) {
      end = window.find('\n', at);
      const int64_t offset = window_offset + static_cast<int64_t>(at);
      if (offset >= from && OpensTokenMaze(window.substr(at, end - at))) return offset;
    }
    return std::nullopt;
  }

 private:
  const Settings settings_;
};

}  // namespace

Format TokensFormat() {
  return {.name = "tokens",
          .summary = "the token strings of AlphaMaze, maze-dataset and MaxRL, and VSP's tables",
          .rank = Format::Rank::kLayout,
          .is_text = true,
          .recognises =
              [](std::string_view head, std::string_view /*name*/, const Settings&) {
                constexpr size_t kLongestPrompt = 8192;
                return OpensTokenMaze(head.substr(0, kLongestPrompt));
              },
          .open =
              [](const Document& /*document*/, const Settings& settings) {
                return Opened{.decoder = std::make_shared<TokensDecoder>(settings),
                              .convention = "each layout's own tokens"};
              }};
}

}  // namespace bitmaze
