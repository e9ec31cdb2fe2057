:- module(antgolf, []).
:- initialization(main).

unhex(Hex, Text) :-
    string_codes(Hex, Digits), phrase(bytes(Bytes), Digits), string_bytes(Text, Bytes, utf8).
bytes([Byte|More]) --> [High, Low], !, { number_codes(Byte, [0'0, 0'x, High, Low]) }, bytes(More).
bytes([]) --> [].

values([Value|More]) --> value(Value), !, values(More).
values([]) --> [].
value(Items) --> ["["], !, values(Items), ["]"].
value(Value) --> [Token], { string_concat("s", Hex, Token) -> unhex(Hex, Value)
                          ; sub_string(Token, 1, _, 0, Digits), number_string(Value, Digits) }.

show(Value) :- var(Value), !, write(' z').
show(Value) :- number(Value), !, format(' n~w', [Value]).
show(Value) :- is_list(Value), !, write(' ['), maplist(show, Value), write(' ]').
show(Value) :- format(string(Text), '~w', [Value]), string_bytes(Text, Bytes, utf8),
    write(' s'), forall(member(Byte, Bytes), format('~|~`0t~16r~2+', [Byte])).

% Golfers chain operators, as in A+B*C, to spare the brackets and commas.
goal(Name, Arguments, Goal) :-
    length(Arguments, Count), between(0, Count, Nested), Arity is Count - Nested,
    functor(Head, Name, Arity), predicate_property(user:Head, file(entry)),
    once(clause(user:Head, _)), spread(Head, Arguments, Goal), !.
spread(Term, Arguments, Goal) :-
    Term =.. [Name|Own], same_length(Own, Arguments), !, Goal =.. [Name|Arguments].
spread(Term, Arguments, Goal) :-
    Term =.. [Name, Left, _], compound(Left), \+ Left = [_|_], append(First, [Last], Arguments),
    spread(Left, First, Inner), Goal =.. [Name, Inner, Last].

% The last argument is the answer or, if there is none to spare, success is.
answer(Name, Inputs) :-
    append(Inputs, [Answer], Arguments), goal(Name, Arguments, Goal), !,
    ( user:Goal -> write('\x1e\\x1e\z'), show(Answer) ; write('\x1e\\x1e\b0 z') ).
answer(Name, Inputs) :-
    goal(Name, Inputs, Goal), ( user:Goal -> write('\x1e\\x1e\b1 b1') ; write('\x1e\\x1e\b0 b0') ).

main :-
    prompt(_, ''), read_line_to_string(user_input, Line), split_string(Line, " ", "", [_, _|Tokens]),
    phrase(values(Inputs), Tokens, [")"]),
    unhex("«hex»", Code), open_string(Code, Source), style_check(-singleton), style_check(-discontiguous),
    load_files(user:entry, [stream(Source)]),
    unhex("«function-hex»", Text), atom_string(Name, Text), answer(Name, Inputs), nl.
