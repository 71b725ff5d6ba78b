# cmake --toolchain board/toolchain.cmake -DCORE=m4f
# A core is a file of compiler flags beside this one.
set(CORE m4f CACHE STRING "m0, m0_large, m3, m4f, m23, m33 or m55")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CORE)

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_EXECUTABLE_SUFFIX_CXX .elf)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/${CORE}.flags" core_flags)
list(JOIN core_flags " " CMAKE_CXX_FLAGS_INIT)
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-nostartfiles --specs=nano.specs -Wl,--gc-sections -T \"${CMAKE_CURRENT_LIST_DIR}/memory.ld\"")
