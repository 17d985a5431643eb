#include "function.hpp"

#include <strata/dispatch/text.hpp>

namespace strata::c_api {

using dispatch::text;

namespace {

// In the order of the kinds.
constexpr const char* built_ins[] = {"strata::Plus", "strata::Minimum", "strata::Maximum",
                                     "strata::Less"};

// Becomes a pointer to whatever the function takes its state as.
constexpr const char* state_pointer = R"(
template <size_t size, size_t alignment>
struct StatePointer {
  __device__ operator const void*() const { return bytes; }
  template <class State>
  __device__ operator const State*() const {
    static_assert(sizeof(State) == size, "strata: the state does not have the size that was given");
    static_assert(alignof(State) <= alignment, "strata: the state needs more alignment than was given");
    return static_cast<const State*>(bytes);
  }
  const void* bytes;
};
)";

// The types are described apart from the source, and C++ would convert between them without a word.
// `long` and `long long` are alike, and a template or an overloaded function is not looked into.
constexpr const char* type_checks = R"(
template <class A, class B>
concept Alike = std::is_same_v<A, B> || (std::is_integral_v<A> && std::is_integral_v<B> &&
    sizeof(A) == sizeof(B) && std::is_signed_v<A> == std::is_signed_v<B>);
template <class T, class Parameter>
concept Narrowed = std::is_arithmetic_v<T> && std::is_arithmetic_v<Parameter> &&
    !requires(T item) { Parameter{item}; };
template <class T, class Result, class... Parameters>
  requires(Narrowed<T, std::remove_cvref_t<Parameters>> || ...)
__device__ void find_narrowing(T, Result (*)(Parameters...));
)";

void check_built_in(const char* call, int kind, Role role, const Type& taken) {
  const bool combines = STRATA_PLUS <= kind && kind <= STRATA_MAXIMUM;
  if (role == Role::combines ? !combines : role != Role::compares || kind != STRATA_LESS) {
    constexpr const char* choices[] = {"STRATA_PLUS, STRATA_MINIMUM, STRATA_MAXIMUM or ",
                                       "STRATA_LESS or ", ""};
    throw Error(call, text("the operator has the kind ", kind),
                text("Give ", choices[static_cast<int>(role)], "STRATA_SOURCE"));
  }
  if (!taken.is_number())
    throw Error(call, "a built-in operator takes only numbers", "Give a STRATA_SOURCE");
}

}  // namespace

Function::Function(const char* call, strata_op given, Role role, const Type& taken)
    : role_(role), kind_(given.kind) {
  if (kind_ != STRATA_SOURCE) {
    // STRATA_PLUS is 0, so a forgotten kind would otherwise sum.
    if (given.source != nullptr)
      throw Error(call, "a built-in operator has no source", "Set its kind to STRATA_SOURCE");
    check_built_in(call, kind_, role, taken);
    return;
  }

  name_ = checked_identifier(call, "the function", given.name);
  if (given.source == nullptr)
    throw Error(call, "the source is a null pointer", "Give the function's definition");
  if (taken.spelling.empty())
    throw Error(call, "the opaque type has no name", "Give the name that it has in the source");
  if ((given.flags & ~(STRATA_COMMUTES | STRATA_READS_ONLY)) != 0)
    throw Error(call, text("the flags are ", given.flags),
                "Give only STRATA_COMMUTES and STRATA_READS_ONLY");
  flags_ = given.flags;

  source_ = given.source;
  if (source_.starts_with("\xef\xbb\xbf"))
    source_.erase(0, 3);  // A byte order mark may only begin a file.
  if (given.state_size == 0) return;
  check_layout(call, "the state", given.state_size, given.state_alignment);
  state_size_ = given.state_size;
  state_alignment_ = given.state_alignment;
}

bool Function::commutes() const {
  return kind_ != STRATA_SOURCE || (flags_ & STRATA_COMMUTES) != 0;
}

std::string Function::call_operator(const std::string& item) const {
  const std::string state = text("StatePointer<sizeof(state), ", state_alignment_, ">{state}, ");
  const std::string call = text("::", name_, '(', state_size_ > 0 ? state : "");
  if (role_ == Role::visits) {
    return text("void operator()(", reads_only() ? "const " + item : item + '&', " a) const { ",
                call, "a); }");
  }
  const bool compares = role_ == Role::compares;
  const std::string result = compares ? "bool" : item;
  return text(result, " operator()(const ", item, "& a, const ", item, "& b) const {\n",
              "static_assert(Alike<std::remove_cvref_t<decltype(", call, "a, b))>, ", result,
              ">, \"strata: the operator must return ",
              compares ? "a bool" : "the type that it combines", "\");\nreturn ", call, "a, b); }");
}

std::string Function::definition(const char* alias) const {
  if (kind_ != STRATA_SOURCE) return text("using Function = ", built_ins[kind_], ";\n");
  const std::string width_check =
      text("template <class T> concept Narrows = requires(T item) { find_narrowing(item, ::", name_,
           "); };\nstatic_assert(!Narrows<", alias,
           ">, \"strata: the operator's parameters cannot hold the type that was given\");\n");
  const std::string state =
      text("alignas(", state_alignment_, ") unsigned char state[", state_size_, "];\n");
  const bool is_wrapped = role_ == Role::combines && commutes();
  return text(state_pointer, type_checks, width_check, "struct Own {\n",
              state_size_ > 0 ? state : "", "__device__ ", call_operator(alias),
              "\n};\nusing Function = ", is_wrapped ? "strata::Commutative<Own>" : "Own", ";\n");
}

Value Function::object(const char* call, const void* state) const {
  if (call != nullptr && (state == nullptr) != (state_size_ == 0)) {
    throw Error(call,
                state == nullptr ? "the state is a null pointer"
                                 : "there is a state, but the operator takes none",
                "Give a state just if the operator was built with a state_size");
  }
  return state_size_ == 0 ? Value::of_fields({}) : Value(state, state_size_, state_alignment_);
}

}  // namespace strata::c_api
