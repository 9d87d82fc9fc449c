#include "app/jobs/kept_fields.h"

#include <algorithm>
#include <functional>
#include <span>
#include <string_view>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/messages.h"
#include "io/read/pipes.h"
#include "io/read/record_visitor.h"

namespace bitmaze {
namespace {

// Records whose keys are data, such as ids, would give a column each.
constexpr size_t kMostKeptFields = 1000;

std::span<const KeptValue> KeptValuesOf(const Record& record) {
  return record.kept == nullptr ? std::span<const KeptValue>() : *record.kept;
}

void VisitKept(JobSpec& spec, Keeping keep, const std::function<bool(const Record&)>& visit) {
  spec.settings.keep = std::move(keep);
  spec.watch.Run(spec.threads, /*checks=*/true, [&](const PipelineOptions& pipeline) {
    const InputSource::Part part = spec.inputs.part.value_or(InputSource::Part());
    VisitRecordsWhile(*spec.Open(part), pipeline.threads, [&](const Record& record) {
      spec.watch.Check();
      return visit(record);
    });
  });
}

// Adds those that the records have, in the order in which they first come.
void ListFields(JobSpec& spec, Keeping keep, std::vector<KeptField>& fields) {
  VisitKept(spec, std::move(keep), [&](const Record& record) {
    size_t next = 0;  // Records nearly always repeat the order.
    for (const KeptValue& value : KeptValuesOf(record)) {
      if (value.kind == KeptValue::Kind::kAbsent) continue;
      if (next == fields.size() || fields[next].name != value.name) {
        next = std::ranges::find(fields, value.name, &KeptField::name) - fields.begin();
      }
      if (next == fields.size()) fields.push_back({std::string(value.name)});
      fields[next++].kinds |= BitOf(value.kind);
      if (fields.size() <= kMostKeptFields) continue;
      throw UsageError(Cat("--keep: the records have more than ", kMostKeptFields,
                           " fields; name those to keep"));
    }
    return true;
  });
}

}  // namespace

Option KeptFields::option() {
  return {"keep", "LIST", "add these fields of each record as columns: a,b.c or all",
          [this](std::string_view list) {
            named_.clear();
            keeps_all_ = false;
            for (const std::string_view name : SplitList(list)) {
              if (name.empty()) throw UsageError("expected names of fields, such as a,b, or all");
              keeps_all_ |= name == "all";
              if (name != "all") Add(name);
            }
          }};
}

void KeptFields::Add(std::string_view name) {
  if (std::ranges::count(named_, name) == 0) named_.emplace_back(name);
}

void KeptFields::Choose(JobSpec& spec, std::vector<Heading>& headings) {
  if (spec.inputs.kept) {
    fields_ = *spec.inputs.kept;
  } else if (keeps_all_ || !named_.empty()) {
    ReadAhead(spec);
  }
  spec.settings.keep = {};
  for (const KeptField& field : fields_) spec.settings.keep.names.push_back(field.name);

  const auto is_column = [&](const std::string& name) {
    return std::ranges::count(headings, name, &Heading::name) > 0;
  };
  column_names_.reserve(fields_.size());  // The headings view them.
  for (const KeptField& field : fields_) {
    std::string& name = column_names_.emplace_back(field.name);
    while (is_column(name) ||
           (name != field.name && std::ranges::count(fields_, name, &KeptField::name) > 0)) {
      name.insert(0, "input_");
    }
    headings.push_back({name, ColumnType::kKept});
  }
}

void KeptFields::ReadAhead(JobSpec& spec) {
  bool comes_once = spec.inputs.tables_come_once;
  std::vector<std::string> paths = spec.inputs.paths;
  paths.push_back(spec.settings.queries);
  for (const std::string& path : paths) {
    if (!ComesOnlyOnce(path)) continue;
    if (keeps_all_ || spec.shards > 1) {
      spec.watch.Run(1, false, [&](const PipelineOptions&) { pipes_.push_back(HoldPipe(path)); });
    } else {
      comes_once = true;
    }
  }
  if (keeps_all_) ListFields(spec, {.all = true, .names_suffice = true}, fields_);
  for (const std::string& name : named_) {
    if (std::ranges::count(fields_, name, &KeptField::name) > 0) continue;
    fields_.push_back({name});
    unmet_.push_back(name);
  }
  if (comes_once || !has_unmet()) return;
  VisitKept(spec, {.names = unmet_, .names_suffice = true}, [&](const Record& record) {
    Note(record);
    return has_unmet();
  });
  RequireMet();
  unmet_.clear();
}

void KeptFields::Note(const Record& record) {
  // An input that cannot be read at all gets its own message.
  saw_record_ |= record.refusal == Refusal::kNone;
  for (const KeptValue& value : KeptValuesOf(record)) {
    if (value.kind != KeptValue::Kind::kAbsent) std::erase(unmet_, value.name);
  }
}

void KeptFields::RequireMet() const {
  if (!has_unmet() || !saw_record_) return;
  throw UsageError(Cat("no record has the field \"", Printable(unmet_.front()),
                       "\"; --keep all shows those that they have"));
}

std::vector<KeptField> KeptFields::Survey(JobSpec& spec) const {
  std::vector<KeptField> fields;
  if (keeps_all_) ListFields(spec, {.all = true}, fields);
  if (!named_.empty()) ListFields(spec, {.names = named_}, fields);
  return fields;
}

}  // namespace bitmaze
