#include "net/wire/field_list.hpp"

#include "playback/saving/state_schema.hpp"

namespace tactus::detail {

class FieldList::Writer final : public StateArchive {
 public:
  explicit Writer(FieldList& fields) : fields_(fields) {}

  std::int64_t number(StateField /*field*/, std::int64_t value,
                      std::int64_t /*by_default*/) override {
    return fields_.numbers_.emplace_back(value);
  }

  std::uint32_t item(StateField /*field*/, std::uint32_t index,
                     const NameList& /*names*/) override {
    fields_.numbers_.push_back(index != none ? std::int64_t{index} : -1);
    return index;
  }

  std::uint32_t controller(StateField /*field*/, std::uint32_t name) override {
    return fields_.controllers_.emplace_back(name);
  }

 private:
  FieldList& fields_;
};

class FieldList::Reader final : public StateArchive {
 public:
  Reader(const FieldList& fields, BitReader& in)
      : numbers_(fields.numbers_), controllers_(fields.controllers_), in_(in) {}

  std::int64_t number(StateField /*field*/, std::int64_t /*value*/,
                      std::int64_t by_default) override {
    return take(numbers_, by_default);
  }

  std::uint32_t item(StateField field, std::uint32_t /*index*/, const NameList& names) override {
    const std::int64_t index = take(numbers_, std::int64_t{-1});
    const std::int64_t lowest = field.kind == StateField::Kind::optional_item ? -1 : 0;
    in_.require(index >= lowest && std::cmp_less(index, names.size()));
    return ok() && index >= 0 ? static_cast<std::uint32_t>(index) : none;
  }

  std::uint32_t controller(StateField field, std::uint32_t /*name*/) override {
    // Only a deferred command has a target, and those are never sent.
    in_.require(field.kind == StateField::Kind::own_name);
    return take(controllers_, none);
  }

  [[nodiscard]] bool ok() const override { return in_.ok(); }
  void set_fault(const std::string& /*cause*/) override { in_.require(false); }

 private:
  template <typename Item>
  Item take(std::span<const Item>& items, Item otherwise) {
    in_.require(!items.empty());
    return ok() ? std::exchange(items, items.subspan(1)).front() : otherwise;
  }

  std::span<const std::int64_t> numbers_;
  std::span<const std::uint32_t> controllers_;
  BitReader& in_;
};

FieldList::FieldList(const EntityState& state, const LibraryData& library) {
  Writer writer(*this);
  write_fields(writer, state, library);
}

void FieldList::write_delta_from(BitWriter& out, const FieldList& base) const {
  // Each is its distance from the one before, which is never zero, and its difference.
  std::size_t end_of_last = 0;
  for (std::size_t index = 0; index < numbers_.size(); ++index) {
    if (numbers_[index] != base.numbers_[index]) {
      out.number(index + 1 - std::exchange(end_of_last, index + 1));
      out.integer(wrapping_subtract(numbers_[index], base.numbers_[index]));
    }
  }
  out.number(0);
}

void FieldList::read_delta(BitReader& in, EntityState& state, const LibraryData& library,
                           Tick now) {
  std::size_t end_of_last = 0;
  while (const std::uint64_t distance = in.take_number(numbers_.size() - end_of_last)) {
    end_of_last += static_cast<std::size_t>(distance);
    std::int64_t difference = 0;
    in.integer(difference);
    numbers_[end_of_last - 1] = wrapping_add(numbers_[end_of_last - 1], difference);
  }
  Reader reader(*this, in);
  read_fields(reader, state, library, now);
}

}  // namespace tactus::detail
