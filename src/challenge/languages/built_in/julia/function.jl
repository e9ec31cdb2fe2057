module Antgolf
# Compiling the harness would take longer than running it.
Base.Experimental.@compiler_options compile=min optimize=0 infer=false

function show(value, most::Int)::String
    value === nothing && return "z"
    value isa Bool && return value ? "b1" : "b0"
    value isa Rational && return "n$(numerator(value))/$(denominator(value))"
    value isa Real && return "n$value"
    value isa AbstractMatrix && return show(collect(eachrow(value)), most)
    if value isa Union{AbstractString,Char} || !applicable(iterate, value) || value isa Number
        return "s" * bytes2hex(codeunits(string(value)))
    end
    shown = "["
    for item in Iterators.take(value, most)
        shown *= " " * show(item, most)
    end
    shown * " ]"
end

function list(items::Vector{Any})
    isempty(items) && return Int[]
    is_matrix = "«call»" == "matrix" && all(item -> item isa Vector, items)
    is_matrix ? permutedims(hcat(items...)) : identity.(items)
end

function take(tokens::Vector{SubString{String}})::Vector{Any}
    stack = Any[Any[]]
    for token in tokens
        rest = token[2:end]
        if token in ("(", "[")
            push!(stack, Any[])
            continue
        end
        value = token == ")" ? pop!(stack) :
            token == "]" ? list(pop!(stack)) :
            token[1] == 's' ? String(hex2bytes(rest)) :
            token[1] == 'f' ? parse(Float64, rest) : something(tryparse(Int, rest), parse(BigInt, rest))
        push!(stack[end], value)
    end
    stack[1]
end

function call(line::String)::Int
    tokens = split(line)
    most, groups, scope = parse(Int, tokens[1]), take(tokens[2:end]), Module()
    result = include_string(scope, String(hex2bytes("«hex»")))
    isempty("«function»") || (result = Core.eval(scope, Symbol("«function»")))
    for group in groups
        result = Base.invokelatest(result, group...)
    end
    shown = Base.invokelatest(show, result, most)
    println("\x1e\x1ez ", shown, "\x1e\x1e", show(vcat(groups...), most))
    0
end

function serve()
    for line in eachline(stdin)
        status = try
            call(line)
        catch error
            showerror(stderr, error)
            1
        end
        foreach(stream -> (println(stream, "\x1e\x1f", status); flush(stream)), (stdout, stderr))
    end
end
end

haskey(ENV, "ANTGOLF_SESSION") ? Antgolf.serve() : Antgolf.call(readline())
