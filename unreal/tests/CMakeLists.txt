# Builds the plugin's own sources against the stand-ins. `cargo xtask test unreal` runs this.
cmake_minimum_required(VERSION 3.16)
project(KerfUnreal CXX)

set(KERF_PLUGIN "" CACHE PATH "The packaged plugin: its sources, header and library")
set(KERF_SOURCES "${KERF_PLUGIN}/Source/KerfRuntime" CACHE PATH "The runtime module's folder")
set(KERF_LIBRARY_FILE "Linux/libkerf.so" CACHE STRING "This machine's library within the plugin")
set(KERF_EXAMPLES "" CACHE PATH "A folder with a file for each block of code in the docs")
set(STAND_INS "${CMAKE_CURRENT_SOURCE_DIR}/../stand-ins")
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
find_package(Threads REQUIRED)

# In place of the header tool, give each reflected class its Super. A header holds at most one class.
file(GLOB headers CONFIGURE_DEPENDS "${KERF_SOURCES}/Public/*.h")
foreach(header IN LISTS headers)
    get_filename_component(name "${header}" NAME_WE)
    file(STRINGS "${header}" declaration REGEX "^class KERFRUNTIME_API U[A-Za-z]+ : public ")
    string(REGEX REPLACE ".* : public (.*)" "using Super = \\1;" super "${declaration}")
    file(GENERATE OUTPUT "generated/${name}.generated.h"
        CONTENT "#include \"UObject/Object.h\"\n#undef GENERATED_BODY\n#define GENERATED_BODY() ${super}\n")
endforeach()

file(GLOB_RECURSE plugin CONFIGURE_DEPENDS "${KERF_SOURCES}/Private/*.cpp")
file(GLOB stand_ins CONFIGURE_DEPENDS "${STAND_INS}/StandIn/*.cpp")
file(GLOB tests CONFIGURE_DEPENDS "*Tests.cpp")

include_directories("${STAND_INS}" "${KERF_SOURCES}/Public" "${CMAKE_CURRENT_BINARY_DIR}/generated")
add_compile_options(-Wall -Wextra -Wshadow -Wundef -Werror -fno-exceptions)
add_compile_definitions("KERF_LIBRARY_FILE=\"${KERF_LIBRARY_FILE}\"")
link_libraries(Threads::Threads ${CMAKE_DL_LIBS})

set(sanitize -fsanitize=address -g1)
set(in_editor WITH_EDITOR=1 KERF_IS_LINKED=0)

# File by file, so that each must include what it uses.
add_library(plugin OBJECT ${plugin})
target_compile_definitions(plugin PRIVATE ${in_editor})
target_compile_options(plugin PRIVATE ${sanitize})
target_precompile_headers(plugin PRIVATE "${STAND_INS}/CoreMinimal.h")

add_executable(tests Main.cpp Network.cpp Shapes.cpp ${tests} ${stand_ins} $<TARGET_OBJECTS:plugin>)
target_compile_definitions(tests PRIVATE ${in_editor} "KERF_PLUGIN=L\"${KERF_PLUGIN}\"" "KERF_SCRATCH=L\"${CMAKE_CURRENT_BINARY_DIR}\""
    "KERF_FIXTURES=L\"${CMAKE_CURRENT_SOURCE_DIR}/../../abi/unreal/\"")
# The engine reaches private properties by reflection, and the tests do so directly.
target_compile_options(tests PRIVATE ${sanitize} -fno-access-control)
target_link_options(tests PRIVATE ${sanitize})
set_target_properties(tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)

# Plugin folders whose library is too old, lacks functions, or is no library.
set(library_path "Source/ThirdParty/KerfLibrary/lib/${KERF_LIBRARY_FILE}")
file(GENERATE OUTPUT "damaged/${library_path}" CONTENT "Not a library.")
foreach(version 7 999000000)
    add_library(version_${version} MODULE VersionOnly.cpp)
    target_compile_definitions(version_${version} PRIVATE VERSION=${version})
    add_custom_command(TARGET version_${version} POST_BUILD
        COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:version_${version}> "version-${version}/${library_path}")
    add_dependencies(tests version_${version})
endforeach()

# As a phone's shipped game has it: without the editor, the trace or debug drawing, linked statically, and all in one file.
add_library(packaged OBJECT ${plugin})
target_compile_definitions(packaged PRIVATE WITH_EDITOR=0 KERF_IS_LINKED=1 UE_BUILD_SHIPPING=1)
set_target_properties(packaged PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_STANDARD 20)

foreach(target plugin tests packaged)
    target_include_directories(${target} PRIVATE "${KERF_SOURCES}/Private"
        "${KERF_PLUGIN}/Source/ThirdParty/KerfLibrary/include")
endforeach()

# As a game's own module, which sees only the public headers: all of those, and the docs' examples.
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
string(CONCAT includes ${includes})
file(GENERATE OUTPUT "PublicHeaders.cpp" CONTENT "${includes}")
file(GLOB examples "${KERF_EXAMPLES}/*.cpp")
add_library(game OBJECT "${CMAKE_CURRENT_BINARY_DIR}/PublicHeaders.cpp" ${examples})
target_include_directories(game PRIVATE .)
target_compile_definitions(game PRIVATE WITH_EDITOR=0)
# The prelude's variables are global.
target_compile_options(game PRIVATE -Wno-shadow)
