#include "app/python/native/cluster.h"

#include <optional>
#include <string>
#include <vector>

#include "app/jobs/solve_job.h"
#include "app/python/native/convert.h"
#include "app/python/native/survey.h"
#include "io/read/range_count.h"

namespace bitmaze {
namespace {

// Each function takes all the keywords of `solve`.
struct SolveSpec : PythonSpec {
  SolveSpec(nb::handle input, const nb::list& keywords) : PythonSpec(input, keywords) {
    Apply(job.AllOptions());
  }

  SolveJob job;
};

nb::tuple SurveyFunction(nb::handle input, const nb::list& keywords) {
  SolveSpec spec(input, keywords);
  const InputSurvey survey =
      WithoutGil([&] { return SurveyInputs(spec.inputs.paths, spec.settings); });
  nb::list files;
  for (const std::string& file : survey.files) files.append(nb::bytes(file.data(), file.size()));
  return nb::make_tuple(files, survey.has_costs);
}

nb::list SurveyFieldsFunction(nb::handle input, const nb::list& keywords) {
  SolveSpec spec(input, keywords);
  nb::list fields;
  for (const KeptField& field : WithoutGil([&] { return spec.job.kept().Survey(spec); })) {
    fields.append(nb::make_tuple(nb::bytes(field.name.data(), field.name.size()), field.kinds));
  }
  return fields;
}

nb::list ShardsFunction(nb::handle input, const nb::list& keywords, int64_t shards) {
  SolveSpec spec(input, keywords);
  std::vector<InputSource::Part> parts;
  WithoutGil([&] {
    spec.watch.Run(spec.threads, false, [&](const PipelineOptions& options) {
      parts = FindShards(spec.inputs.paths, spec.settings, shards, options);
    });
  });
  const CorruptStreams::Causes withdrawn = spec.corrupt_streams.state().withdrawn;
  nb::list list;
  for (const InputSource::Part& part : parts) list.append(ToTuple(part, withdrawn));
  return list;
}

nb::object RecordBytesFunction(nb::handle input, const nb::list& keywords) {
  SolveSpec spec(input, keywords);
  const std::optional<RecordBytes> bytes =
      WithoutGil([&] { return FindRecordBytes(spec.inputs.paths.at(0), spec.settings); });
  if (!bytes) return nb::none();
  return nb::make_tuple(bytes->first, bytes->end, bytes->lines_before);
}

nb::tuple CountRangeFunction(nb::handle input, const nb::list& keywords, int64_t from, int64_t stop,
                             bool starts_record) {
  SolveSpec spec(input, keywords);
  RangeCount count;
  WithoutGil([&] {
    spec.watch.Run(1, false, [&](const PipelineOptions& options) {
      count = CountRange(spec.inputs.paths.at(0), spec.settings, {from, stop, starts_record},
                         *options.stop);
    });
  });
  return nb::make_tuple(count.begin.value_or(-1), count.end, count.records, count.line_ends,
                        count.finished);
}

}  // namespace

void DefineClusterFunctions(nb::module_& module) {
  module.def("survey", SurveyFunction);
  module.def("survey_fields", SurveyFieldsFunction);
  module.def("find_shards", ShardsFunction);
  module.def("record_bytes", RecordBytesFunction);
  module.def("count_range", CountRangeFunction);
}

}  // namespace bitmaze
