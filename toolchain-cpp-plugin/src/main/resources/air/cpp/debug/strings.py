"""Lets expressions look into a std::string. GCC gives gdb such methods for its other containers only."""

import gdb
import gdb.xmethod

METHODS = {
    "size": lambda string: string["_M_string_length"],
    "length": lambda string: string["_M_string_length"],
    "empty": lambda string: gdb.Value(int(string["_M_string_length"]) == 0),
    "operator[]": lambda string, index: string["_M_dataplus"]["_M_p"][index],
}


class Worker(gdb.xmethod.XMethodWorker):
    def __init__(self, name):
        self.name = name

    def get_arg_types(self):
        return gdb.lookup_type("unsigned long") if self.name == "operator[]" else None

    def __call__(self, string, *arguments):
        return METHODS[self.name](string, *arguments)


class Matcher(gdb.xmethod.XMethodMatcher):
    def match(self, class_type, name):
        is_string = (class_type.tag or "").startswith("std::__cxx11::basic_string<")
        return Worker(name) if is_string and name in METHODS else None


def register():
    gdb.xmethod.register_xmethod_matcher(None, Matcher("air::string"))
