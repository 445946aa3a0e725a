#include "solver/search/flood.hpp"

// Highway includes this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/search/flood.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazecheck::search::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<Word, batch_size>;
using Words = hn::Vec<Tag>;

HWY_INLINE Words only(Words cells, Word mask) { return hn::And(cells, hn::Set(Tag(), mask)); }

// These two are `next_to_even` and `next_to_odd` of bitboard.hpp, with a cube in each lane.
HWY_INLINE Words step_from_even(Words cells) {
  const Words east = only(cells, may_go_east.even);
  const Words west = hn::ShiftRight<1>(only(cells, may_go_west.even));
  const Words south = hn::ShiftLeft<2>(only(cells, may_go_south.even));
  const Words north = hn::ShiftRight<3>(only(cells, may_go_north.even));
  return hn::Or(hn::Or3(east, hn::ShiftLeft<12>(cells), hn::ShiftRight<13>(cells)),
                hn::Or3(west, south, north));
}

HWY_INLINE Words step_from_odd(Words cells) {
  const Words east = hn::ShiftLeft<1>(only(cells, may_go_east.odd));
  const Words west = only(cells, may_go_west.odd);
  const Words south = hn::ShiftLeft<3>(only(cells, may_go_south.odd));
  const Words north = hn::ShiftRight<2>(only(cells, may_go_north.odd));
  return hn::Or(hn::Or3(west, hn::ShiftLeft<13>(cells), hn::ShiftRight<12>(cells)),
                hn::Or3(east, south, north));
}

HWY_INLINE bool is_empty(Words cells) { return hn::AllTrue(Tag(), hn::Eq(cells, hn::Zero(Tag()))); }

Flooded flood(const Batch& open, Batch& reached, int max_moves) {
  const Tag tag;
  reached.even.fill(entrance_bit);
  for (int moves = 2;; moves += 2) {
    Words fresh = hn::Zero(tag);
    for (std::size_t lane = 0; lane < batch_size; lane += hn::Lanes(tag)) {
      const Words before = hn::LoadU(tag, &reached.even[lane]);
      const Words odd = hn::And(step_from_even(before), hn::LoadU(tag, &open.odd[lane]));
      // No need to add `before`: a step out and back again reaches each of its cells.
      const Words even = hn::And(step_from_odd(odd), hn::LoadU(tag, &open.even[lane]));
      hn::StoreU(odd, tag, &reached.odd[lane]);
      hn::StoreU(even, tag, &reached.even[lane]);
      fresh = hn::Or(fresh, hn::AndNot(before, even));
    }
    if (!is_empty(only(fresh, exit_bit))) return {moves, true};
    if (is_empty(fresh) || moves >= max_moves) return {moves, false};
  }
}

}  // namespace mazecheck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazecheck::search {

// With one target, Highway's table has one entry, whatever index it chooses. The compiler's flags
// may leave just one, and so does a build that cannot link libhwy.
#if (HWY_TARGETS & (HWY_TARGETS - 1)) == 0
const std::vector<Kernel>& kernels() {
  static const std::vector<Kernel> all{
      {hwy::TargetName(HWY_STATIC_TARGET), HWY_STATIC_DISPATCH(flood)}};
  return all;
}
#else
HWY_EXPORT(flood);

const std::vector<Kernel>& kernels() {
  static const std::vector<Kernel> all = [] {
    std::vector<Kernel> found;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::ChosenTarget chosen;
      chosen.Update(target);
      found.push_back({hwy::TargetName(target), HWY_DISPATCH_TABLE(flood)[chosen.GetIndex()]});
    }
    return found;
  }();
  return all;
}
#endif

}  // namespace mazecheck::search
#endif
