#include "python/native/values.hpp"

#include "driftcheck/report/drawing.hpp"

namespace driftcheck::python {
namespace {

class Converter {
 public:
  py::object operator()(std::monostate /*null*/) const { return py::none(); }
  py::object operator()(bool truth) const { return py::bool_(truth); }
  py::object operator()(double figure) const { return py::float_(figure); }
  py::object operator()(const std::string& text) const { return to_str(text); }
  py::object operator()(VerdictKind verdict) const { return types_.attr("Verdict")(name_of(verdict)); }

  /// Python limits the length of a decimal numeral, but not of a hexadecimal one.
  py::object operator()(const Integer& whole) const {
    const std::string digits = (whole < 0 ? "-" : "") + abs(whole).str(0, std::ios_base::hex);
    return py::module_::import("builtins").attr("int")(digits, 16);
  }

  py::object operator()(const Rational& exact) const {
    return types_.attr("Fraction")((*this)(numerator(exact)), (*this)(denominator(exact)));
  }

  py::object operator()(const Enclosure& enclosure) const {
    return types_.attr("enclosure_of")(to_text(enclosure.lo), to_text(enclosure.hi));
  }

  py::object operator()(const List& items) const {
    py::list list;
    for (const Value& item : items) list.append(std::visit(*this, item.content()));
    return list;
  }

  py::object operator()(const Record& fields) const {
    py::dict dict;
    for (const auto& [key, value] : fields) dict[to_str(key)] = std::visit(*this, value.content());
    return dict;
  }

 private:
  py::module_ types_ = py::module_::import("driftcheck._values");
};

Record fields_of(const Axis& axis) { return {{"label", axis.label}, {"is_log", axis.scale == Scale::log}}; }

Record fields_of(const Series& series) {
  List points;
  List band;
  for (const auto [x, y] : series.points) points.emplace_back(List{x, y});
  for (const auto [lo, hi] : series.band) band.emplace_back(List{lo, hi});
  return {{"label", series.label},
          {"is_reference", series.mark == Mark::reference},
          {"is_joined", series.mark != Mark::points},
          {"points", points},
          {"band", band}};
}

}  // namespace

py::str to_str(std::string_view text) { return py::bytes(text).attr("decode")("utf-8", "replace"); }

py::object to_python(const Value& value) { return std::visit(Converter(), value.content()); }

Record fields_of(const Plot& plot) {
  List series;
  for (const Series& shown : showable(plot).series) series.emplace_back(fields_of(shown));
  return {{"title", plot.title}, {"x", fields_of(plot.x)}, {"y", fields_of(plot.y)}, {"series", series}};
}

}  // namespace driftcheck::python
