#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "app/jobs/grading/answer_grader.h"
#include "app/jobs/job_spec.h"
#include "io/write/pictures/drawing.h"

namespace bitmaze {

// Which mazes, and what to draw on them.
struct ShowPlan {
  // They write to this object.
  Options options();

  int64_t first = 0;  // Among all records of the input.
  int64_t last = 0;
  bool distances = false;
  bool to_goal = false;
  bool hide_path = false;
  bool animate = false;

  // With any of these three, a submitted path is drawn in place of the shortest.
  std::string answers_path;
  std::shared_ptr<Bytes> answer_bytes;
  std::string answer_field;
  GradingOptions grading;
};

enum class PictureKind : uint8_t { kText, kSvg, kPng };

// By the extension; text without one. Throws UsageError.
PictureKind PictureKindOf(const std::string& path);

// Whole lines, safe for a terminal.
struct Shown {
  std::string captions;
  std::string complaints;  // About mazes that are invalid or reached a limit.
};

// The mazes of a plan, read and solved, to be drawn as one picture or as a sheet.
class Drawing {
 public:
  // Throws UsageError or FileError.
  Drawing(JobSpec& spec, const ShowPlan& plan);
  Drawing(Drawing&&) noexcept;
  ~Drawing();

  // Throws UsageError if a maze could not be read.
  void RequireSound() const;
  int64_t cells() const;

  // It writes nothing if there is nothing to draw. Throws UsageError before it writes.
  Shown Render(PictureKind kind, TextStyle style, const WritePiece& write) const;

 private:
  struct Item;

  bool animate_;
  std::vector<std::unique_ptr<Item>> items_;
};

}  // namespace bitmaze
