target_link_libraries(satscope_app PRIVATE X11::X11)
