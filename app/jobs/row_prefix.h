// The columns that say which record a row is about, for the jobs whose columns are fixed.
#pragma once

#include <string_view>

#include "engine/record.h"
#include "engine/text_buffer.h"
#include "io/read/settings.h"
#include "io/write/csv.h"

namespace bitmaze {

inline std::string_view PrefixHeadings(const Settings& settings) {
  return settings.queries.empty() ? "source,index," : "source,index,query,";
}

class RowPrefix {
 public:
  RowPrefix(const Settings& settings, bool raw_text)
      : has_query_(!settings.queries.empty()), raw_text_(raw_text) {}

  // An origin lives only as long as its batch, so each batch begins with this.
  void ForgetOrigin() { origin_ = nullptr; }

  // With the comma after them.
  void Append(const Record& record, TextBuffer& out) {
    if (record.origin != origin_) {
      origin_ = record.origin;
      source_.Clear();
      AppendCsvText(origin_->source, raw_text_, source_);
    }
    out.Append(source_.view());
    out.Append(origin_->counts_queries ? ",0," : ",");
    out.AppendNumber(record.index);
    out.Append(has_query_ && !origin_->counts_queries ? ",," : ",");
  }

 private:
  bool has_query_;
  bool raw_text_;
  const Origin* origin_ = nullptr;
  TextBuffer source_;
};

}  // namespace bitmaze
