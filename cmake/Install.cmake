include(GNUInstallDirs)

install(TARGETS fairway)
install(DIRECTORY scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/fairway)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/fairway)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/fairway)

# Installs what `fairway COMMAND` prints.
function(install_printed command folder name)
  set(printed ${PROJECT_BINARY_DIR}/${command}.txt)
  install(CODE "execute_process(COMMAND [[$<TARGET_FILE:fairway>]] ${command} OUTPUT_FILE [[${printed}]]
                                COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${printed} DESTINATION ${folder} RENAME ${name})
endfunction()
install_printed(manual ${CMAKE_INSTALL_MANDIR}/man1 fairway.1)
install_printed(completion ${CMAKE_INSTALL_DATADIR}/bash-completion/completions fairway)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME fairway)
set(CPACK_PACKAGE_CONTACT "The Fairway project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION admin)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcurl4 | libcurl4t64")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Shows what a YARN queue configuration does to a workload, container for container.")
include(CPack)
