// Mazes drawn with posts, and walls between the cells. Lines of posts and of cells alternate:
//
//   o---o---o
//   | S   G |
//   o---o---o
#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/json/framing.h"
#include "io/formats/json/window.h"
#include "io/formats/micromouse/contest_rules.h"
#include "io/formats/text/head.h"
#include "io/read/alphabet.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

constexpr std::string_view kPosts = "o+O";

constexpr bool IsPost(char c) { return kPosts.find(c) != std::string_view::npos; }

// The line at `at`, without the blanks at its end. It moves `at` to the next line.
std::string_view TakeDrawnLine(Window& text, size_t& at) {
  const size_t first = at;
  const size_t end = FindLineEnd(text, at);
  at = text[end] == '\n' ? end + 1 : end;
  return FromAbsl(absl::StripTrailingAsciiWhitespace(ToAbsl(text.Slice(first, end))));
}

// The geometry that the top line sets.
struct PostLine {
  size_t indent = 0;
  size_t pitch = 0;  // From one post to the next.
  size_t width = 0;  // After the indent.
};

std::optional<PostLine> MeasurePosts(std::string_view line) {
  const size_t indent = std::min(line.find_first_not_of(' '), line.size());
  line.remove_prefix(indent);
  if (line.empty() || !IsPost(line[0]) || line.find('-') == std::string_view::npos) {
    return std::nullopt;
  }
  const size_t pitch = line.find_first_not_of("- ", 1);
  if (pitch == std::string_view::npos || pitch < 2 || !IsPost(line[pitch])) return std::nullopt;
  return PostLine{indent, pitch, line.size()};
}

// Reads one drawing into the builder's record.
class Drawing {
 public:
  Drawing(const PostLine& top, int64_t rows, const Alphabet& alphabet, RecordBuilder& builder)
      : top_(top),
        rows_(rows),
        cols_(static_cast<int64_t>(top.width / top.pitch)),
        alphabet_(alphabet),
        builder_(builder),
        maze_(rows, cols_, builder) {}

  // `number` counts the drawing's lines from 0.
  void Add(std::string_view text, int64_t number, int64_t line) {
    if (builder_.failed()) return;
    line_ = line;
    text_ = text;
    for (size_t at = 0; at < top_.indent; ++at) Require(at, At(at) == ' ', "a space");
    number % 2 == 0 ? AddPosts(number / 2) : AddCells(number / 2);
  }

  // `head` is the lines above the drawing.
  void Finish(std::string_view head) {
    if (builder_.failed()) return;
    for (const absl::string_view line : absl::StrSplit(ToAbsl(head), '\n')) {
      const TextLine sorted = SortLine(FromAbsl(line), alphabet_);
      if (sorted.count == 2) {
        builder_.StateRows(sorted.values[0]);
        builder_.StateCols(sorted.values[1]);
      } else {
        marked_ |= ApplyStatements(sorted.text, {rows_, cols_}, builder_);
      }
    }
    UseSpareMarks();
    const Settings& settings = builder_.settings();
    if (marked_ || settings.ends == Ends::kCorners) return;
    const bool is_contest = rows_ == cols_ && (rows_ == 16 || rows_ == 32);
    if (gaps_.size() == 2) {
      builder_.AddStart(WalledCells::Pixel(gaps_[0]));
      builder_.AddGoal(WalledCells::Pixel(gaps_[1]));
    } else if (gaps_.empty() && is_contest && !settings.ends) {
      AddContestEnds(maze_.shape(), builder_);
    } else if (!settings.is_map && !(settings.to && (settings.from || !settings.needs_start))) {
      builder_.Fail(Cat("the maze has no marks, and ", gaps_.size(),
                        gaps_.size() == 1 ? " gap" : " gaps",
                        " in its border, not two; give --from and --to"));
    }
  }

 private:
  char At(size_t at) const { return at < text_.size() ? text_[at] : ' '; }
  size_t PostOf(int64_t col) const { return top_.indent + static_cast<size_t>(col) * top_.pitch; }

  void Require(size_t at, bool holds, std::string_view expected) {
    if (holds || builder_.failed()) return;
    builder_.Fail(Cat("character ", at + 1, " is '", absl::CHexEscape(std::string(1, At(at))),
                      "', expected ", expected),
                  line_);
  }

  void AddPosts(int64_t row) {
    const bool is_border = row == 0 || row == rows_;
    for (int64_t col = 0; col <= cols_; ++col) {
      const size_t post = PostOf(col);
      Require(post, IsPost(At(post)) || At(post) == ' ' || At(post) == '.', "a post");
      if (col == cols_) break;
      const char wall = At(post + 1) == '-' ? '-' : ' ';
      for (size_t at = post + 1; at < post + top_.pitch; ++at) {
        Require(at, At(at) == wall, "a whole wall or none");
      }
      if (wall == '-') continue;
      if (is_border) {
        gaps_.push_back({std::min(row, rows_ - 1), col});
      } else {
        maze_.OpenNorth({row, col});
      }
    }
  }

  void AddCells(int64_t row) {
    for (int64_t col = 0; col <= cols_; ++col) {
      const size_t side = PostOf(col);
      Require(side, At(side) == '|' || At(side) == ' ', "| or a space");
      if (At(side) == ' ' && (col == 0 || col == cols_)) {
        gaps_.push_back({row, std::min(col, cols_ - 1)});
      } else if (At(side) == ' ') {
        maze_.OpenWest({row, col});
      }
      for (size_t at = side + 1; col < cols_ && at < side + top_.pitch; ++at) {
        if (At(at) != ' ') AddMark(at, WalledCells::Pixel({row, col}));
      }
    }
  }

  void AddMark(size_t at, Cell pixel) {
    marked_ = true;
    const Symbol& symbol = alphabet_.OfByte(At(at));
    if (symbol.spare && spares_.size() < 2) return spares_.push_back({At(at), pixel});
    switch (symbol.role) {
      case Symbol::Role::kStart:
        return builder_.AddStart(pixel);
      case Symbol::Role::kGoal:
        return builder_.AddGoal(pixel);
      case Symbol::Role::kLever:
        return builder_.AddLever(pixel);
      default:
        Require(at, false, "a space or a mark; name marks with --start and --goal");
    }
  }

  // One A with one B, or S with one F.
  void UseSpareMarks() {
    if (spares_.empty()) return;
    std::ranges::sort(spares_, {}, &std::pair<char, Cell>::first);
    std::string letters(builder_.start_count(), 'S');
    for (const auto& spare : spares_) letters += spare.first;
    if (builder_.goal_count() > 0 || (letters != "AB" && letters != "SF")) {
      return builder_.Fail(Cat("unknown mark '", std::string(1, spares_[0].first),
                               "'; name marks with --start and --goal"));
    }
    if (letters == "AB") builder_.AddStart(spares_[0].second);
    builder_.AddGoal(spares_.back().second);
  }

  const PostLine top_;
  const int64_t rows_;
  const int64_t cols_;
  const Alphabet& alphabet_;
  RecordBuilder& builder_;
  WalledCells maze_;
  std::string_view text_;
  int64_t line_ = 0;
  bool marked_ = false;
  std::vector<Cell> gaps_;  // The cells behind them.
  std::vector<std::pair<char, Cell>> spares_;
};

class MicromouseDecoder : public Decoder {
 public:
  explicit MicromouseDecoder(const Settings& settings)
      : settings_(MicromouseSettings(settings)), alphabet_(settings_) {}

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* /*scratch*/) const override {
    Window text(cursor, settings_.limits.record_bytes);
    size_t first = 0;
    if (TakeDrawnLine(text, first).empty()) return cursor.Skip(first, text.LineEndsBefore(first));

    builder.Begin(settings_, cursor.line());
    first = FindTop(text);
    if (size_t title = 0; first > 0) {
      builder.SetId(FromAbsl(absl::StripAsciiWhitespace(ToAbsl(TakeDrawnLine(text, title)))));
    }
    int64_t lines = 0;
    size_t end = first;
    bool is_closed = false;
    for (size_t next = end;; end = next, ++lines) {
      const std::string_view line = TakeDrawnLine(text, next);
      // Where files were joined, one maze's top line follows the bottom line of another.
      const bool is_wall = MeasurePosts(line) && line.find(' ') == std::string_view::npos;
      if (line.empty() || (is_wall && is_closed)) break;
      is_closed = is_wall && lines > 0;
    }
    if (static_cast<int64_t>(end) > settings_.limits.record_bytes) {
      throw LimitReached(Cat("the maze is longer than ", settings_.limits.record_bytes,
                             " bytes; raise --max-record-bytes"));
    }
    ReadDrawing(text, first, lines, cursor.line() + text.LineEndsBefore(first), builder);
    builder.Finish();
    cursor.Skip(end, text.LineEndsBefore(end));
  }

  std::optional<int64_t> GuessStart(std::string_view window, int64_t window_offset,
                                    int64_t from) const override {
    const auto at = static_cast<size_t>(std::max<int64_t>(from - window_offset - 1, 0));
    for (size_t end = window.find('\n', at); end != std::string_view::npos;
         end = window.find('\n', end + 1)) {
      const std::string_view before = window.substr(0, end);
      if (before.ends_with('\n') || before.ends_with("\n\r")) {
        return window_offset + static_cast<int64_t>(end + 1);
      }
    }
    return std::nullopt;
  }

  // Passes a few lines of words, and empty lines, if a line of posts follows.
  static size_t FindTop(Window& text) {
    constexpr int kMostHeadLines = 5;
    size_t at = 0;
    for (int lines = 0; lines <= kMostHeadLines && text[at] != Window::kEnd;) {
      const size_t first = at;
      const std::string_view line = TakeDrawnLine(text, at);
      if (MeasurePosts(line)) return first;
      if (lines > 0 && line.find('|') != std::string_view::npos) break;
      lines += line.empty() ? 0 : 1;
    }
    return 0;
  }

 private:
  void ReadDrawing(Window& text, size_t at, int64_t lines, int64_t first_line,
                   RecordBuilder& builder) const {
    const size_t head_end = at;
    size_t second = at;
    const std::optional<PostLine> top = MeasurePosts(TakeDrawnLine(text, second));
    if (!top) return builder.Fail("expected a line of posts, such as o---o---o", first_line);
    if (lines < 3 || lines % 2 == 0) {
      return builder.Fail(Cat("the maze has ", lines, " lines; it must end with a line of posts"),
                          first_line + lines - 1);
    }
    // Before the grid is made, so that a long top line cannot claim more than the text holds.
    for (int64_t number = 1; number < lines; ++number) {
      const size_t size = TakeDrawnLine(text, second).size();
      const size_t width = top->indent + top->width;
      // Editors trim the blanks that an open east side leaves.
      if (size > width || (number % 2 == 0 && size < width)) {
        return builder.Fail(Cat("the line has ", size, " characters, expected ", width),
                            first_line + number);
      }
    }
    if (top->width % top->pitch != 1) return builder.Fail("the posts are uneven", first_line);
    Drawing drawing(*top, lines / 2, alphabet_, builder);
    for (int64_t number = 0; number < lines; ++number) {
      drawing.Add(TakeDrawnLine(text, at), number, first_line + number);
    }
    drawing.Finish(text.Slice(0, head_end));
  }

  const Settings settings_;
  const Alphabet alphabet_;
};

bool RecognisesMicromouse(std::string_view head, std::string_view /*name*/,
                          const Settings& settings) {
  // Symbols that the user names make it a raster of characters.
  if (settings.wall && settings.wall->find_first_of("-|") != std::string::npos) return false;
  const size_t filled = std::min(head.find_first_not_of(" \t\r\n"), head.size());
  Window text(head.substr(head.substr(0, filled).rfind('\n') + 1));
  size_t at = MicromouseDecoder::FindTop(text);
  return MeasurePosts(TakeDrawnLine(text, at)) &&
         TakeDrawnLine(text, at).find('|') != std::string_view::npos;
}

Opened OpenMicromouse(const Document& /*document*/, const Settings& settings) {
  Opened opened;
  opened.decoder = std::make_shared<MicromouseDecoder>(settings);
  opened.convention = kMicromouseConvention;
  return opened;
}

}  // namespace

Format MicromouseFormat() {
  return {.name = "micromouse",
          .summary = "text with posts, and walls between the cells",
          .rank = Format::Rank::kKeyword,
          .is_text = true,
          .recognises = RecognisesMicromouse,
          .open = OpenMicromouse};
}

}  // namespace bitmaze
