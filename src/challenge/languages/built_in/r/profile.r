local({
  lazily <- function(package, names) for (name in names) autoload(name, package)
  lazily("methods", c("el", "el<-", "is", "as", "new", "slot"))
  lazily("grDevices", c("rgb", "col2rgb", "chull", "colors", "hsv", "rgb2hsv", "extendrange"))
  lazily("datasets", c("state.abb", "state.name"))
})
