# Its own names skip the global ones, as golfers give new meanings to operators.
local(envir = new.env(parent = baseenv()), {
  tokens <- at <- NULL
  unhex <- function(hex) {
    starts <- seq_len(nchar(hex) / 2) * 2
    if (length(starts)) rawToChar(as.raw(strtoi(substring(hex, starts - 1, starts), 16L))) else ""
  }
  take <- function() {
    token <- tokens[at <<- at + 1]
    if (startsWith(token, "s")) return(unhex(substring(token, 2)))
    if (!token %in% c("(", "[")) return(as.numeric(substring(token, 2)))
    items <- list()
    is_flat <- TRUE
    while (!tokens[at + 1] %in% c(")", "]")) {
      is_flat <- is_flat && tokens[at + 1] != "["
      items[[length(items) + 1]] <- take()
    }
    at <<- at + 1
    if (token == "(") items
    else if (!length(items)) numeric(0)
    else if (is_flat) unlist(items)
    else if ("«call»" == "matrix") do.call(rbind, items)
    else items
  }
  show <- function(value) {
    if (is.matrix(value)) value <- lapply(seq_len(nrow(value)), function(row) as.list(value[row, ]))
    if (is.list(value) || length(value) != 1) paste(c("[", vapply(value, show, ""), "]"), collapse = " ")
    else if (is.na(value)) "z"
    else if (is.logical(value)) paste0("b", +value)
    else if (is.numeric(value)) sprintf("r%.17g", as.numeric(value))
    else paste(c("s", charToRaw(as.character(value))), collapse = "")
  }
  call <- function(line) {
    tokens <<- strsplit(line, " ")[[1]]
    at <<- 1
    arguments <- take()
    entry <- eval(parse(text = unhex("«hex»")), globalenv())
    if (nzchar("«function»")) entry <- get("«function»", globalenv())
    result <- show(do.call(entry, arguments))
    cat("\x1e\x1ez", result, "\n")
    0
  }
  input <- file("stdin", "r")
  if (!nzchar(Sys.getenv("ANTGOLF_SESSION"))) invisible(call(readLines(input, 1)))
  else while (length(line <- readLines(input, 1))) {
    status <- tryCatch(call(line), error = function(error) {
      message("Error: ", conditionMessage(error))
      1
    })
    rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())
    for (stream in list(stdout(), stderr())) cat("\x1e\x1f", status, "\n", sep = "", file = stream)
  }
})
