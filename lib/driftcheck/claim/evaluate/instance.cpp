#include "driftcheck/claim/evaluate/instance.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>

#include "driftcheck/claim/evaluate/unroller.hpp"

namespace driftcheck::claims {
namespace {

Relation relation_at(const Bound& bound) { return bound.open ? Relation::less : Relation::at_most; }

std::vector<Condition> domain_of(const Variable& variable, const Element& element, BlockWriter& writer) {
  std::vector<Condition> conditions;
  const auto add = [&](Slot smaller, Relation relation, Slot larger) {
    conditions.push_back(compared(writer, smaller, relation, larger));
  };
  const Block& block = element.block;
  if (variable.is_scalar()) {
    if (element.lower) add(*element.lower, relation_at(*variable.lower), block.slots[0]);
    if (element.upper) add(block.slots[0], relation_at(*variable.upper), *element.upper);
  } else if (variable.constraint == Constraint::simplex) {
    Slot total = zero_slot;
    for (const Slot entry : block.slots) {
      add(zero_slot, Relation::at_most, entry);
      total = writer.apply(Op::add, total, entry);
    }
    add(total, Relation::equal, one_slot);
  } else if (variable.is_symmetric()) {
    const Relation above_zero = variable.constraint == Constraint::pd ? Relation::less : Relation::at_most;
    if (variable.is_psd() || element.lower)
      add(variable.is_psd() ? zero_slot : *element.lower, above_zero, writer.eigmin(block));
    if (element.upper) add(writer.eigmax(block), Relation::at_most, *element.upper);
  } else if (element.upper) {
    add(zero_slot, Relation::at_most, *element.upper);
    add(writer.squared_norm(block), Relation::at_most, writer.apply(Op::square, *element.upper));
  }
  return conditions;
}

class InstanceWriter {
 public:
  InstanceWriter(const Link& link, const Sizes& sizes, const Fill& fill, Count most_operations,
                 Interposer* interposer)
      : program_(link.program()),
        instance_{link, sizes},
        fill_(fill),
        writer_(*program_.sources, most_operations),
        unroller_(program_, sizes, writer_, interposer) {}

  Instance write() && {
    for (int number = 0; number < std::ssize(program_.variables); ++number) declare(number);
    for (const RandomVariable& variable : program_.random_variables)
      unroller_.refuse_if_never_a_law(variable);
    for (const Assertion& assumption : program_.assumptions) assume(assumption);
    instance_.link_begin = writer_.tape().size();
    if (malformed_) {
      writer_.move_to(malformed_->offset);
      instance_.goals.push_back({.need = writer_.failure(malformed_->reason)});
    } else {
      unroller_.flatten(instance_.link.assertion->condition, instance_.goals);
    }
    instance_.writing_cost = writer_.work();
    instance_.tape = writer_.finish();
    return std::move(instance_);
  }

 private:
  /// A slip such as a subscript out of range must not silently drop every point of these sizes.
  void assume(const Assertion& assumption) {
    std::vector<Condition> parts;
    unroller_.flatten(assumption.condition, parts);
    if (const auto slip = unroller_.take_slip()) {
      if (malformed_) return;
      program_.sources->refuse(
          slip->offset, "at some of the declared sizes this assumption has no meaning: " + slip->reason);
    }
    for (Condition& part : parts) {
      part.assumption = &assumption;
      instance_.hypotheses.push_back(part);
    }
  }

  /// Nor must a slip in a declaration. Unless an assumption rules these sizes out, it leaves the link
  /// undefined.
  void declare(int number) {
    const Variable& variable = program_.variables[number];
    try {
      Element model{.variable = number};
      if (variable.is_size) {
        write_bounds(variable, model);
      } else {
        std::vector<SizeRange> ranges;
        ranges.reserve(variable.ranges.size());
        for (const auto& [first, last] : variable.ranges) {
          ranges.push_back({unroller_.whole(first, "a subscript"), unroller_.whole(last, "a subscript")});
        }
        declare_members(variable, ranges, model);
      }
    } catch (const NoValue& slip) {
      const std::string reason = fmt::format("a declaration of {} that has no meaning at these sizes: {}",
                                             variable.name, slip.reason);
      if (!malformed_) malformed_ = NoValue{variable.offset, reason};
    }
  }

  /// Returns their need.
  Slot write_bounds(const Variable& variable, Element& element) {
    const Slot need = writer_.apart([&] {
      if (variable.upper) element.upper = unroller_.unroll(variable.upper->value).slots[0];
      if (variable.lower) element.lower = unroller_.unroll(variable.lower->value).slots[0];
    });
    if (const auto slip = unroller_.take_slip()) throw NoValue(*slip);
    writer_.move_to(variable.offset);
    if (variable.constraint == Constraint::simplex) element.upper = one_slot;
    if (!variable.is_scalar() && element.upper) element.lower = writer_.negate(*element.upper);
    if (variable.kind == VariableKind::integer && element.lower) element.lower = writer_.ceil(*element.lower);
    if (variable.kind == VariableKind::integer && element.upper)
      element.upper = writer_.apply(Op::floor, *element.upper);
    return need;
  }

  void declare_members(const Variable& variable, const std::vector<SizeRange>& ranges, Element& model) {
    Count count = 1;
    writer_.move_to(variable.offset);
    for (const SizeRange& range : ranges)
      count *= std::clamp<Count>(range.upper - range.lower + 1, 0, max_array_length + 1);
    writer_.keep_within(count, max_array_length, "members in an array");
    if (count == 0) return;
    model.block = {unroller_.extent(variable.shape.rows), unroller_.extent(variable.shape.columns)};
    const Slot need = write_bounds(variable, model);
    if (need != zero_slot) instance_.hypotheses.push_back({.need = need, .variable = model.variable});
    std::map<std::vector<Count>, TermId> fixed;
    for (const FixedValue& given : variable.fixed) {
      std::vector<Count> subscripts;
      subscripts.reserve(given.subscripts.size());
      for (const TermId subscript : given.subscripts)
        subscripts.push_back(unroller_.whole(subscript, "a subscript"));
      fixed.emplace(subscripts, given.value);
    }
    for (Count member = 0; member < count; ++member) {
      Element element = model;
      for (Count stride = count; const SizeRange& range : ranges) {
        stride /= range.upper - range.lower + 1;
        element.subscripts.push_back(range.lower + member / stride % (range.upper - range.lower + 1));
      }
      const auto given = fixed.find(element.subscripts);
      add_element(variable, std::move(element),
                  given == fixed.end() ? Block{.rows = 0} : unroller_.unroll(given->second));
    }
  }

  /// A given value of another shape is passed over: an assumption then rules these sizes out.
  void add_element(const Variable& variable, Element element, const Block& given) {
    const bool is_fixed = given.rows == element.block.rows && given.columns == element.block.columns;
    element.first_input = static_cast<int>(writer_.tape().inputs.size());
    if (is_fixed) element.block = given;
    std::vector<Condition> domain =
        is_fixed ? domain_of(variable, element, writer_) : fill_(variable, element, writer_);
    if (is_fixed && variable.is_symmetric() && given.slots != writer_.transpose(given).slots) {
      domain = {compared(writer_, one_slot, Relation::at_most, zero_slot)};
    }
    for (Condition& condition : domain) {
      condition.variable = element.variable;
      instance_.hypotheses.push_back(condition);
    }
    element.input_count = static_cast<int>(writer_.tape().inputs.size()) - element.first_input;
    unroller_.bind(element.variable, element.subscripts, element.block);
    (is_fixed ? instance_.fixed_elements : instance_.elements).push_back(std::move(element));
  }

  const Program& program_;
  Instance instance_;
  const Fill& fill_;
  BlockWriter writer_;
  Unroller unroller_;
  std::optional<NoValue> malformed_;
};

}  // namespace

Condition compared(TapeWriter& writer, Slot smaller, Relation relation, Slot larger) {
  return {smaller, relation, larger, writer.apply(Op::subtract, larger, smaller)};
}

Fill fill_entries(std::function<Slot(TapeWriter&)> next) {
  return [next = std::move(next)](const Variable& variable, Element& element, BlockWriter& writer) {
    Block& block = element.block;
    block.slots.resize(static_cast<std::size_t>(block.rows) * block.columns);
    for (int i = 0; i < block.rows; ++i) {
      for (int j = 0; j < (variable.is_symmetric() ? i + 1 : block.columns); ++j) {
        block.slots[i * block.columns + j] = next(writer);
        if (variable.is_symmetric()) block.slots[j * block.columns + i] = block.at(i, j);
      }
    }
    return domain_of(variable, element, writer);
  };
}

SizeRange size_range(const Program& program, int variable, const Sizes& sizes) {
  const Variable& size = program.variables[variable];
  BlockWriter writer(*program.sources, max_operations);
  Unroller unroller(program, sizes, writer);
  std::optional<Count> lower = -max_size;
  std::optional<Count> upper = max_size;
  try {
    const auto end = [&](const Bound& bound) { return unroller.unroll(bound.value).slots[0]; };
    const Slot need = writer.apart([&] {
      if (size.lower) lower = unroller.size_in(writer.ceil(end(*size.lower)), size.offset);
      if (size.upper) upper = unroller.size_in(writer.apply(Op::floor, end(*size.upper)), size.offset);
    });
    if (const auto slip = unroller.take_slip()) throw NoValue(*slip);
    if (!unroller.size_in(writer.apply(Op::both, need), size.offset) || !lower || !upper) return {};
    return {*lower, *upper, !size.lower || !size.upper};
  } catch (const NoValue&) {
    return {no_size, no_size};
  }
}

std::string Instance::name_of(const Element& element) const {
  const std::string& name = variable_of(element).name;
  return element.subscripts.empty() ? name : fmt::format("{}[{}]", name, fmt::join(element.subscripts, ", "));
}

Instance instantiate(const Link& link, const Sizes& sizes, const Fill& fill, Count most_operations,
                     Interposer* interposer) {
  return InstanceWriter(link, sizes, fill, most_operations, interposer).write();
}

}  // namespace driftcheck::claims
