// A format is one file, io/formats/NAME.cc, that defines `Format NameFormat()`.
//
// Inputs are parsed in parallel, by ranges of bytes. A worker guesses where the first record of its
// range starts, and parses the records that start in the range. An ordered stage then checks that
// it began where the range before it ended; if not, that work is dropped and done again from the
// right place. So a guess only decides the speed, and a record's offset is all that a run needs to
// resume.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/batch.h"
#include "io/read/bytes/bytes.h"
#include "io/read/cursor.h"
#include "io/read/record_builder.h"
#include "io/read/settings.h"

namespace bitmaze {

// One input, or one member of a folder or an archive.
struct Document {
  std::string name;  // The `source` column: "set.zip/member".
  std::shared_ptr<Bytes> bytes = {};
  // Opens a file by its path from this one's folder, on disk or in the same archive, as it is
  // stored; null if there is none. Not set for stdin. Any thread may call it, at any later time.
  std::function<std::shared_ptr<Bytes>(const std::string& path)> open_beside = {};
};

// Reads the records of one document. Several threads use it at once.
class Decoder {
 public:
  virtual ~Decoder() = default;

  // Reads the record at the cursor into the builder, and moves to the start of the next one, past
  // any filler, or to the end. It may add no record, or a few, but it must move. The result may
  // depend on nothing but the bytes from the cursor on. A fault in one record is builder.Fail;
  // throw BadInput or LimitReached only if the records after it cannot be found.
  // `scratch` is the calling thread's, from NewScratch.
  virtual void Next(Cursor& cursor, RecordBuilder& builder, Attachment* scratch) const = 0;

  // The first offset, at `from` or after, where Next probably leaves the cursor. `window` holds the
  // bytes from `window_offset`, which is up to 256 before `from`. With no guess, later windows are
  // tried; a decoder that never guesses is read by one thread at a time.
  virtual std::optional<int64_t> GuessStart(std::string_view /*window*/, int64_t /*window_offset*/,
                                            int64_t /*from*/) const {
    return std::nullopt;
  }

  // Made once for each range.
  virtual std::unique_ptr<Attachment> NewScratch() const { return nullptr; }
};

// The documents in an archive, in order. One thread uses it at a time.
class Members {
 public:
  virtual ~Members() = default;

  // The one before has been read to its end, or never will be. Throws BadInput at damage.
  virtual std::optional<Document> Next() = 0;
  // How many were left out so far: see IsSkippedName.
  virtual int64_t skipped() const { return 0; }
};

// Reads Parquet and Arrow files. Any thread may use it.
class TableReader {
 public:
  virtual ~TableReader() = default;

  // A stream of the file's rows, as JSON Lines.
  virtual std::shared_ptr<Bytes> RowsOfFile(std::shared_ptr<Bytes> file,
                                            const Settings& settings) const = 0;
};

// An opened document has a decoder or, if it is an archive, members.
struct Opened {
  std::shared_ptr<const Decoder> decoder;
  std::shared_ptr<Bytes> bytes;  // What the decoder reads, if not the document's own bytes.
  int64_t first_offset = 0;      // Of the first record.
  int64_t lines_before = 0;      // Line ends before that.
  // About how many records make a batch: lower it where few bytes mean much work.
  int64_t batch_records = 1024;
  std::string convention;        // For the summary: "1 wall, 2 open, 3 start, 4 goal".
  std::optional<Origin> origin;  // Where it is not simply the document's name and the format's.

  std::unique_ptr<Members> members;
  bool has_lines = false;  // Set by OpenDocument.
};

struct Format {
  // Formats are tried in this order.
  enum class Rank : uint8_t { kDataset, kMagicNumber, kKeyword, kBrackets, kLayout, kAnyText };

  std::string_view name;  // For --format.
  std::string_view summary;
  Rank rank = Rank::kLayout;
  bool is_text = false;     // It gets UTF-8 with no byte-order mark, whatever the file has.
  bool is_archive = false;  // It is recognised even if --format names another.
  // `head` is the first 64 KiB, or all there is, after decompression. Null: only when named.
  bool (*recognises)(std::string_view head, std::string_view name, const Settings&) = nullptr;
  // May be called on any thread, and again for the same document. Throws BadInput or LimitReached.
  Opened (*open)(const Document& document, const Settings& settings) = nullptr;
  // The files that a document of this name may read beside itself, as paths for `open_beside` or
  // absolute ones; they need not exist. No output replaces them, and a walk passes over those that
  // are maps.
  std::vector<std::string> (*companions)(std::string_view name,
                                         const std::function<Document()>& open,
                                         const Settings& settings) = nullptr;
};

std::span<const Format> Formats();
// Throws UsageError.
const Format& FormatNamed(std::string_view name);

// Format::companions, of whichever format knows this name. Throws what `open` throws.
std::vector<std::string> CompanionsOf(std::string_view name, const std::function<Document()>& open,
                                      const Settings& settings);

// Takes off compression, finds the format, and opens it: `bytes` and `origin` are then always set,
// unless it is an archive. Throws BadInput or LimitReached.
Opened OpenDocument(Document document, const Settings& settings);

// Reads a document's records into `batch`, on this thread, until it holds `most`. Faults become
// refused records. Members of an archive are read in turn.
void ReadRecords(const Document& document, const Settings& settings, Batch& batch,
                 size_t most = SIZE_MAX);

// A file on disk, or stdin for "-". Throws BadInput.
Document DocumentAt(const std::string& path);

// Whether a walk passes over this file: dot files, README*, LICEN[CS]E*, *.md, *.ans and *.partial.
bool IsSkippedName(std::string_view base_name);

}  // namespace bitmaze
