local({
  input <- file("stdin", "r")
  shims <- attach(NULL)
  shims$scan <- function(file = "", ...) base::scan(if (identical(file, "")) input else file, ..., quiet = TRUE)
  shims$readline <- function(...) base::readLines(input, 1)
  shims$readLines <- function(con = input, ...) base::readLines(con, ...)
})
source(print.eval = TRUE, exprs = local({
  code <- rawToChar(as.raw(strtoi(regmatches("«hex»", gregexpr("..", "«hex»"))[[1]], 16L)))
  parse(text = code)
}))
