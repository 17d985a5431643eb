# cmake -DOUTPUT=FILE -P embed.cmake HEADER... writes the definition of headers.hpp's function.
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(i RANGE 4 ${last})
  file(READ "${CMAKE_ARGV${i}}" text)
  string(REGEX REPLACE "^.*/include/(strata/)" "\\1" name "${CMAKE_ARGV${i}}")
  string(APPEND names "\"${name}\",\n")
  string(APPEND texts "R\"header(${text})header\",\n")
endforeach()
string(SHA256 digest "${names}${texts}")
file(WRITE "${OUTPUT}" "#include \"headers.hpp\"

const strata::c_api::Headers& strata::c_api::embedded_headers() {
  static const Headers& headers = *new Headers{{${names}}, {${texts}}, \"${digest}\"};
  return headers;
}
")
