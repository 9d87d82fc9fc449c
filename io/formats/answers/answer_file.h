#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "engine/arena.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/record.h"
#include "io/read/bytes/bytes.h"
#include "io/read/settings.h"

namespace bitmaze {

// What a file holds for one record. With nothing set, the answer is missing.
struct Submission {
  std::string_view text;    // For AnswerParser.
  std::string_view length;  // Given beside a path; it must be right too.
  const uint64_t* painted = nullptr;
  std::string_view fault;            // Why the answer cannot be read.
  std::string_view absence;          // Why there is none, if there is more to say than that.
  bool is_empty_string = false;      // Which is the path where the start is the goal.
  const Submission* next = nullptr;  // The next sample for the same record.
};

// The records that a run has seen.
struct Coverage {
  int64_t end_ordinal = 0;
  bool from_start = false;
  bool to_end = false;
};

// What is wrong with a file of answers as a whole.
struct Remarks {
  std::string text;     // Lines for stderr.
  bool failed = false;  // The answers may be out of step with the mazes.
};

// Submitted answers. A record's ordinal is its place in all inputs, so a shard or a resumed run
// finds the same answers as a whole run. Calls throw FileError if the file is damaged.
class AnswerFile {
 public:
  virtual ~AnswerFile() = default;

  // Called for the records in order, one at a time. Views live in `arena` or in this object.
  virtual Submission Find(const Record& /*record*/, int64_t /*ordinal*/, Arena& /*arena*/) {
    return {};
  }
  // Called after Find, from any thread, for the work that needs no order.
  virtual void Load(const Record& /*record*/, int64_t /*ordinal*/, Arena& /*arena*/,
                    Submission& /*submission*/) const {}
  // Tells of answers that no record took, as far as the run can know.
  virtual Remarks Finish(const Coverage& coverage) = 0;
};

// Lines, CSV, JSON Lines or .npy, told apart by content, and compressed or not. Without `bytes` it
// opens the file `name`, where "-" is stdin. With `has_samples`, a key may repeat. Throws FileError
// or UsageError.
std::unique_ptr<AnswerFile> OpenAnswerFile(const std::string& name, std::shared_ptr<Bytes> bytes,
                                           const Settings& settings, bool has_samples = false);

// For answers that go by position, of which `surplus` follow the last maze.
Remarks SurplusRemarks(std::string_view place, int64_t surplus);

// The usage errors about --answer-field, for a file of answers or of mazes.
std::string AmbiguousAnswerCause(std::string_view file);
std::string NoAnswerFieldCause(std::string_view file, std::string_view field);

// Runs `read`. Damage in a file of answers ends the run, since every later verdict would be void.
template <class Read>
auto NamingFile(std::string_view name, const Read& read) {
  try {
    return read();
  } catch (const BadInput& error) {
    throw FileError(Cat(name, ": ", error.what()));
  } catch (const LimitReached& error) {
    throw FileError(Cat(name, ": ", error.what()));
  }
}

}  // namespace bitmaze
