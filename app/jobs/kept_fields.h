// --keep: the records' own fields, as further columns of any command's rows.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/jobs/job_spec.h"
#include "io/write/columns.h"

namespace bitmaze {

class KeptFields {
 public:
  // It writes to this object.
  Option option();
  // As if the option named it too.
  void Add(std::string_view name);

  // Settles which fields are kept, tells the spec's readers, and adds their columns to `headings`.
  // It reads the inputs until it has met each named field, and to their end for `all`. Throws
  // UsageError or FileError.
  void Choose(JobSpec& spec, std::vector<Heading>& headings);
  // In the order of their columns, which is that of Record::kept.
  const std::vector<KeptField>& fields() const { return fields_; }

  // An input that comes only once cannot be read ahead, so the run itself looks for the fields.
  bool has_unmet() const { return !unmet_.empty(); }
  void Note(const Record& record);
  // Throws UsageError if the records that were noted all lack one of the named fields.
  void RequireMet() const;

  // In place of Choose: those fields of the option that the spec's records have, with the kinds of
  // their values. A caller that runs several shards can join these, as Inputs::kept.
  std::vector<KeptField> Survey(JobSpec& spec) const;

 private:
  void ReadAhead(JobSpec& spec);

  std::vector<std::string> named_;
  bool keeps_all_ = false;

  std::vector<KeptField> fields_;
  std::vector<std::string> column_names_;
  std::vector<std::string> unmet_;
  bool saw_record_ = false;
  std::vector<std::shared_ptr<const Document>> pipes_;  // Held, to be read again.
};

}  // namespace bitmaze
