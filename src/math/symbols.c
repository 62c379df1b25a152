/* The commands that stand for one character or one operator name. */
#include "math/parser.h"

/* Each list is pairs of a name and its character. A character typed directly has the class of the
 * first list that holds it. */
static const char letters[] =
    "alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι "
    "kappa κ varkappa ϰ lambda λ mu μ nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ϱ sigma σ "
    "varsigma ς tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω digamma ϝ Gamma Γ Delta Δ "
    "Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω Alpha Α Beta Β Epsilon Ε "
    "Zeta Ζ Eta Η Iota Ι Kappa Κ Mu Μ Nu Ν Omicron Ο Rho Ρ Tau Τ Chi Χ aleph ℵ beth ℶ gimel ℷ "
    "daleth ℸ ell ℓ hbar ℏ hslash ℏ imath ı jmath ȷ wp ℘ Re ℜ Im ℑ mho ℧ eth ð Finv Ⅎ Game ⅁ "
    "Bbbk 𝕜 R ℝ N ℕ Z ℤ Q ℚ Reals ℝ Complex ℂ partial ∂ nabla ∇ ";

static const char ordinary[] =
    "infty ∞ forall ∀ exists ∃ nexists ∄ neg ¬ lnot ¬ emptyset ∅ varnothing ∅ top ⊤ bot ⊥ prime ′ "
    "backprime ‵ angle ∠ measuredangle ∡ sphericalangle ∢ surd √ complement ∁ degree ° vert | | ‖ "
    "Vert ‖ backslash \\ textbackslash \\ textasciitilde ~ textasciicircum ^ textunderscore _ "
    "textbar | textless < textgreater > textdollar $ textbraceleft { textbraceright } "
    "textdegree ° textendash – textemdash — textquotesingle ' # # $ $ % % & & _ _ vdots ⋮ "
    "triangle △ triangledown ▽ blacktriangle ▲ blacktriangledown ▼ square □ Box □ blacksquare ■ "
    "lozenge ◊ Diamond ◊ blacklozenge ⧫ bigstar ★ clubsuit ♣ diamondsuit ♢ heartsuit ♡ "
    "spadesuit ♠ flat ♭ natural ♮ sharp ♯ checkmark ✓ maltese ✠ diagup ╱ diagdown ╲ S § P ¶ "
    "dag † ddag ‡ copyright © circledR ® circledS Ⓢ pounds £ yen ¥ euro € permil ‰ AA Å ";

static const char binary[] =
    "times × cdot ⋅ cdotp · centerdot ⋅ div ÷ pm ± mp ∓ ast ∗ star ⋆ circ ∘ bullet ∙ diamond ⋄ "
    "cap ∩ cup ∪ sqcap ⊓ sqcup ⊔ uplus ⊎ Cap ⋒ Cup ⋓ doublecap ⋒ doublecup ⋓ wedge ∧ land ∧ vee ∨ "
    "lor ∨ barwedge ⊼ veebar ⊻ doublebarwedge ⩞ curlywedge ⋏ curlyvee ⋎ setminus ∖ "
    "smallsetminus ∖ oplus ⊕ ominus ⊖ otimes ⊗ oslash ⊘ odot ⊙ circledast ⊛ circledcirc ⊚ "
    "circleddash ⊝ bigcirc ◯ boxplus ⊞ boxminus ⊟ boxtimes ⊠ boxdot ⊡ dagger † ddagger ‡ amalg ⨿ "
    "wr ≀ intercal ⊺ dotplus ∔ divideontimes ⋇ ltimes ⋉ rtimes ⋊ leftthreetimes ⋋ "
    "rightthreetimes ⋌ triangleleft ◁ triangleright ▷ bigtriangleup △ bigtriangledown ▽ "
    "lessdot ⋖ gtrdot ⋗ ";

static const char relations[] =
    "leq ≤ le ≤ geq ≥ ge ≥ neq ≠ ne ≠ lt < gt > leqslant ⩽ geqslant ⩾ leqq ≦ geqq ≧ ll ≪ gg ≫ "
    "lll ⋘ ggg ⋙ llless ⋘ gggtr ⋙ eqslantless ⪕ eqslantgtr ⪖ lesssim ≲ gtrsim ≳ lessapprox ⪅ "
    "gtrapprox ⪆ lessgtr ≶ gtrless ≷ lesseqgtr ⋚ gtreqless ⋛ lesseqqgtr ⪋ gtreqqless ⪌ nless ≮ "
    "ngtr ≯ nleq ≰ ngeq ≱ lneq ⪇ gneq ⪈ lneqq ≨ gneqq ≩ lnsim ⋦ gnsim ⋧ lnapprox ⪉ gnapprox ⪊ "
    "equiv ≡ approx ≈ approxeq ≊ thickapprox ≈ sim ∼ thicksim ∼ simeq ≃ eqsim ≂ backsim ∽ "
    "backsimeq ⋍ cong ≅ nsim ≁ ncong ≇ asymp ≍ propto ∝ varpropto ∝ doteq ≐ doteqdot ≑ Doteq ≑ "
    "risingdotseq ≓ fallingdotseq ≒ eqcirc ≖ circeq ≗ triangleq ≜ bumpeq ≏ Bumpeq ≎ coloneqq ≔ "
    "coloneq ≔ eqqcolon ≕ vcentcolon ∶ dblcolon ∷ prec ≺ succ ≻ preceq ⪯ succeq ⪰ preccurlyeq ≼ "
    "succcurlyeq ≽ curlyeqprec ⋞ curlyeqsucc ⋟ precsim ≾ succsim ≿ precapprox ⪷ succapprox ⪸ "
    "nprec ⊀ nsucc ⊁ precnsim ⋨ succnsim ⋩ in ∈ notin ∉ ni ∋ owns ∋ notni ∌ subset ⊂ supset ⊃ "
    "subseteq ⊆ supseteq ⊇ subseteqq ⫅ supseteqq ⫆ subsetneq ⊊ supsetneq ⊋ varsubsetneq ⊊ "
    "varsupsetneq ⊋ subsetneqq ⫋ supsetneqq ⫌ nsubseteq ⊈ nsupseteq ⊉ Subset ⋐ Supset ⋑ "
    "sqsubset ⊏ sqsupset ⊐ sqsubseteq ⊑ sqsupseteq ⊒ mid ∣ nmid ∤ shortmid ∣ parallel ∥ "
    "nparallel ∦ shortparallel ∥ perp ⟂ vdash ⊢ dashv ⊣ models ⊨ vDash ⊨ Vdash ⊩ Vvdash ⊪ "
    "nvdash ⊬ nvDash ⊭ nVdash ⊮ nVDash ⊯ smile ⌣ frown ⌢ smallsmile ⌣ smallfrown ⌢ bowtie ⋈ "
    "Join ⋈ between ≬ pitchfork ⋔ backepsilon ϶ therefore ∴ because ∵ vartriangle △ "
    "vartriangleleft ⊲ vartriangleright ⊳ lhd ⊲ rhd ⊳ trianglelefteq ⊴ trianglerighteq ⊵ unlhd ⊴ "
    "unrhd ⊵ ntriangleleft ⋪ ntriangleright ⋫ ntrianglelefteq ⋬ ntrianglerighteq ⋭ "
    "blacktriangleleft ◀ blacktriangleright ▶ ";

static const char arrows[] =
    "to → rightarrow → gets ← leftarrow ← leftrightarrow ↔ Rightarrow ⇒ Leftarrow ⇐ "
    "Leftrightarrow ⇔ longrightarrow ⟶ longleftarrow ⟵ longleftrightarrow ⟷ Longrightarrow ⟹ "
    "Longleftarrow ⟸ Longleftrightarrow ⟺ mapsto ↦ mapsfrom ↤ longmapsto ⟼ uparrow ↑ downarrow ↓ "
    "updownarrow ↕ Uparrow ⇑ Downarrow ⇓ Updownarrow ⇕ nearrow ↗ searrow ↘ swarrow ↙ nwarrow ↖ "
    "hookrightarrow ↪ hookleftarrow ↩ rightharpoonup ⇀ rightharpoondown ⇁ leftharpoonup ↼ "
    "leftharpoondown ↽ rightleftharpoons ⇌ leftrightharpoons ⇋ upharpoonright ↾ restriction ↾ "
    "upharpoonleft ↿ downharpoonright ⇂ downharpoonleft ⇃ leadsto ⇝ rightsquigarrow ⇝ "
    "leftrightsquigarrow ↭ twoheadrightarrow ↠ twoheadleftarrow ↞ rightarrowtail ↣ "
    "leftarrowtail ↢ rightrightarrows ⇉ leftleftarrows ⇇ rightleftarrows ⇄ leftrightarrows ⇆ "
    "upuparrows ⇈ downdownarrows ⇊ Rrightarrow ⇛ Lleftarrow ⇚ dashrightarrow ⇢ dashleftarrow ⇠ "
    "looparrowright ↬ looparrowleft ↫ curvearrowright ↷ curvearrowleft ↶ circlearrowright ↻ "
    "circlearrowleft ↺ Rsh ↱ Lsh ↰ multimap ⊸ nrightarrow ↛ nleftarrow ↚ nleftrightarrow ↮ "
    "nRightarrow ⇏ nLeftarrow ⇍ nLeftrightarrow ⇎ ";

static const char opening[] = "{ { lbrace { lbrack [ lparen ( langle ⟨ lfloor ⌊ lceil ⌈ lvert | "
                              "lVert ‖ llbracket ⟦ lgroup ⟮ ulcorner ⌜ llcorner ⌞ ";
static const char closing[] = "} } rbrace } rbrack ] rparen ) rangle ⟩ rfloor ⌋ rceil ⌉ rvert | "
                              "rVert ‖ rrbracket ⟧ rgroup ⟯ urcorner ⌝ lrcorner ⌟ ";
static const char dots[] = "ldots … hdots … dotsc … dotso … mathellipsis … cdots ⋯ dotsb ⋯ dotsm ⋯ "
                           "dotsi ⋯ ddots ⋱ iddots ⋰ ";
static const char sums[] = "sum ∑ prod ∏ coprod ∐ bigcup ⋃ bigcap ⋂ bigvee ⋁ bigwedge ⋀ "
                           "bigoplus ⨁ bigotimes ⨂ bigodot ⨀ biguplus ⨄ bigsqcup ⨆ bigsqcap ⨅ "
                           "bigtimes ⨉ ";
static const char integrals[] = "int ∫ intop ∫ iint ∬ iiint ∭ iiiint ⨌ oint ∮ oiint ∯ oiiint ∰ ";

/* Names alone; the last line is how Russian and Portuguese books spell them. */
static const char functions[] = "sin cos tan cot sec csc arcsin arccos arctan arccot sinh cosh "
                                "tanh coth sech exp log ln lg arg deg dim hom ker sgn lcm "
                                "tg ctg arctg arcctg sh ch th cth cosec sen senh cotg arcsen ";
static const char functions_with_limits[] = "lim max min sup inf det gcd Pr ";

static MathNode *parse_symbol(Parser *parser, Token token) {
    return math_symbol(parser, token.command->option, token.command->detail);
}

static MathNode *parse_operator(Parser *parser, Token token) {
    MathNode *node = math_node(parser, MATH_OPERATOR, ATOM_OPERATOR);
    node->as.symbol.character = token.command->option;
    node->limits = token.command->detail;
    return node;
}

static MathNode *parse_function(Parser *parser, Token token) {
    MathNode *node = math_node(parser, MATH_NAME, ATOM_OPERATOR);
    node->as.word.text = token.command->text;
    node->as.word.alphabet = parser->scope.bold ? ALPHABET_BOLD : ALPHABET_UPRIGHT;
    node->limits = token.command->detail;
    return node;
}

static const struct {
    const char *list;
    CommandParser *parse;
    int detail;
} lists[] = {
    {letters, parse_symbol, ATOM_ORDINARY},
    {functions, parse_function, LIMITS_NEVER},
    {functions_with_limits, parse_function, LIMITS_IN_DISPLAY},
    {sums, parse_operator, LIMITS_IN_DISPLAY},
    {integrals, parse_operator, LIMITS_NEVER},
    {ordinary, parse_symbol, ATOM_ORDINARY},
    {binary, parse_symbol, ATOM_BINARY},
    {relations, parse_symbol, ATOM_RELATION},
    {arrows, parse_symbol, ATOM_RELATION},
    {opening, parse_symbol, ATOM_OPEN},
    {closing, parse_symbol, ATOM_CLOSE},
    {dots, parse_symbol, ATOM_INNER},
};

static const Command *command_for(const Parser *parser, uint32_t character) {
    return g_hash_table_lookup(parser->commands->by_character, GUINT_TO_POINTER(character));
}

static MathAtom ascii_atom(uint32_t character) {
    switch (character) {
    case '+':
    case '-':
    case '*':
        return ATOM_BINARY;
    case '=':
    case '<':
    case '>':
    case ':':
        return ATOM_RELATION;
    case '(':
    case '[':
        return ATOM_OPEN;
    case ')':
    case ']':
    case '!':
    case '?':
        return ATOM_CLOSE;
    case ',':
    case ';':
        return ATOM_PUNCTUATION;
    default:
        return ATOM_ORDINARY;
    }
}

MathNode *math_typed_symbol(Parser *parser, Token token) {
    uint32_t character = token.character;
    if (parser->scope.in_name && character < 128)
        return math_symbol(parser, character, ATOM_ORDINARY);
    if (character == '-' || character == U'–' || character == MATH_MINUS)
        return math_symbol(parser, MATH_MINUS, ATOM_BINARY);
    if (character == '*' || character == U'·')
        return math_symbol(parser, character == '*' ? U'∗' : U'⋅', ATOM_BINARY);
    if (character < 128)
        return math_symbol(parser, character, ascii_atom(character));
    token.command = command_for(parser, character);
    return token.command ? token.command->parse(parser, token)
                         : math_symbol(parser, character, ATOM_ORDINARY);
}

uint32_t math_token_symbol(Token token) {
    bool is_symbol = token.kind == TOKEN_COMMAND && token.command->parse == parse_symbol;
    return is_symbol ? (uint32_t)token.command->option : token.character;
}

static MathAtom atom_of(const Parser *parser, Token token) {
    if (token.kind == TOKEN_CHARACTER && token.character < 128)
        return ascii_atom(token.character);
    const Command *command =
        token.kind == TOKEN_COMMAND ? token.command : command_for(parser, token.character);
    return command && command->parse == parse_symbol ? command->detail : ATOM_ORDINARY;
}

/* \dots stand as high as the sign that follows them. */
static MathNode *parse_dots(Parser *parser, Token token) {
    (void)token;
    MathAtom next = atom_of(parser, math_peek(parser));
    return math_symbol(parser, next == ATOM_BINARY || next == ATOM_RELATION ? U'⋯' : U'…',
                       ATOM_INNER);
}

static void add_list(MathCommands *commands, const char *list, CommandParser *parse, int detail) {
    while (*list) {
        size_t length = strcspn(list, " ");
        char *name = arena_alloc(commands->arena, length + 2);
        name[0] = '\\';
        memcpy(name + 1, list, length);
        list += length + 1;
        Command *command = NEW(commands->arena, Command);
        *command = (Command){name, parse, .detail = detail, .text = name + 1};
        math_add_command(commands, command);
        if (parse == parse_function)
            continue;
        command->option = g_utf8_get_char(list);
        list = g_utf8_next_char(list) + 1;
        if (!g_hash_table_contains(commands->by_character, GINT_TO_POINTER(command->option)))
            g_hash_table_insert(commands->by_character, GINT_TO_POINTER(command->option), command);
    }
}

void math_add_symbols(MathCommands *commands) {
    static const Command any_dots = {"\\dots", .parse = parse_dots};
    math_add_command(commands, &any_dots);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        add_list(commands, lists[i].list, lists[i].parse, lists[i].detail);
}
