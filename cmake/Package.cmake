# What a policy outside this tree is built with: the library, its public headers and a CMake package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/fairway)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Fairway)

set_target_properties(fairway_core PROPERTIES EXPORT_NAME fairway)
target_compile_features(fairway_core PUBLIC cxx_std_20)
if(FAIRWAY_SANITIZE)
  target_link_options(fairway_core INTERFACE -fsanitize=address,undefined)
endif()
install(TARGETS fairway_core EXPORT FairwayTargets COMPONENT library INCLUDES DESTINATION ${header_folder})
install(EXPORT FairwayTargets NAMESPACE Fairway:: DESTINATION ${package_folder} COMPONENT library)

install(FILES sim/library/fairway.h DESTINATION ${header_folder} COMPONENT library)
foreach(header
    base/diagnostic base/ids base/time cluster/cause cluster/ledger cluster/policy cluster/records cluster/request
    config/properties/properties config/releases/release event/event_policy resource/resource_types resource/resources)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES scheduler/${header}.h DESTINATION ${header_folder}/scheduler/${folder} COMPONENT library)
endforeach()

# A program may include these by the paths under which they were released.
foreach(header cluster/ids config/diagnostic config/properties resource/time)
  cmake_path(GET header PARENT_PATH folder)
  set(forwarder ${PROJECT_BINARY_DIR}/released/${header}.h)
  file(CONFIGURE OUTPUT ${forwarder} CONTENT "#include <fairway.h>\n")
  install(FILES ${forwarder} DESTINATION ${header_folder}/scheduler/${folder} COMPONENT library)
endforeach()

write_basic_package_version_file(FairwayConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/FairwayConfig.cmake cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/FairwayConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT library)
