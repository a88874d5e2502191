"""How residents speak of a repair that is under way."""

from steward.desks.property.reading.plain import any_of

_WORKER = (
    r"you|they|he|she|someone|anyone|maintenance|staff|(?:the|your|a) \w+(?: (?:guy|person|man))?"
)
_ENTER = (
    r"enter|come (?:on )?in|go (?:on |right )?in|let \w+sel(?:f|ves) in|use (?:the|your) \w* ?key"
)
KEEP_OUT = any_of(
    r"(?:do not|never|not to|may not|can not|must not|should not|not ok to) "
    rf"(?:just )?(?:{_ENTER})",
    rf"(?:not (?:want|like|comfortable)|rather not have|nobody|no one) ~ (?:{_ENTER}|entering"
    r"|coming in|in (?:my|the|our) (?:apartment|unit|home|place)|inside)",
    r"(?:no|not (?:have|give|grant)(?: \w+){0,2}) permission|no entry|do not let ~ in",
    r"(?:permission(?: to enter)?|ok to enter|pte|entry)(?: ,)? (?:no|denied|not \w+)(?! problem)",
    r"(?<!not )(?<!no )(?:need|want|like|prefer|have|rather|must)(?: to)? be (?:home|there|present"
    r"|here)",
    r"only (?:\w+ ){0,2}(?:when|if|while) (?:i|we|someone) (?:am|are|is) (?:home|there|here"
    r"|present)",
    r"(?<!to )(?:call|text|phone|ask|contact|check with) ~ before (?:\w+ ){0,2}(?:enter|com|go)\w*",
    r"(?<!need to )(?:call|text)(?: me| us)? first|by appointment only",
    r"no (?:entren?|pueden? entrar|doy permiso)|(?:quiero|necesito|prefiero) estar (?:presente|en)",
)
COME_IN = any_of(
    rf"(?:{_WORKER}) (?:can|may|could|(?:is|are) (?:welcome|free|ok|allowed) to)(?: just)? "
    rf"(?:{_ENTER}|access|come (?:by |over )?(?:any ?time|whenever))",
    r"(?:ok|fine|free|welcome|go ahead|alright|happy)(?: (?:for|if|with) ~ | to "
    rf"| and )(?:{_ENTER}|enters|entering|comes in)",
    r"let \w+sel(?:f|ves) in|permission (?:to enter|granted|is granted)|(?:have|give) ~ permission",
    r"(?:pte|entry)(?: ,)? (?:is )?(?:yes|ok|granted|fine)",
    r"(?:enter|come in) (?:any ?time|whenever)",
    r"(?:not|no) (?:need|have) (?:for me )?to be (?:home|there|present)|come on in",
    r"(?:just|please) enter|use (?:the|your) (?:master|spare|office) key|key is under",
    r"pueden? (?:entrar|pasar)|(?:tienen?|doy) (?:mi )?permiso|just (?:go|come) in",
    r"not mind ~ (?:enter|entering|(?:come|comes|coming|go|going) in)",
)
BESIDE_THE_POINT = any_of(
    r"no need to (?:call|text)(?: me)?(?: first| before \w+)?",
    r"enter (?:the|my|a) (?:code|password|pin)",
    r"(?:mice|rats?|ants|bugs|roaches|water|rain|air|cold|smoke|smell|light|flies"
    r"|draft)(?: \w+){0,2} (?:come|comes|coming|get) in",
    r"permission to (?!enter|come|go|access)\w+|be there for work|(?:on|at) work",
)
STATUS = any_of(
    r"any (?:news|updates?|word|progress|eta|movement|idea when)|(?:an|for) update|update on|eta",
    r"status(?! (?:light|led))|(?<!for )follow(?:ing)? up|where (?:do )?(?:things|we) stand",
    r"checking (?:in|on|back)|check(?:ing)? on (?:my|the)|still waiting",
    r"(?:not|never) heard(?! (?:the|it|a|this|that|such) )|heard (?:anything|back|nothing)",
    r"what is (?:happening|going on|the latest)",
    r"(?:when|what time|what day) ~~ (?:com(?:e|ing)|fix\w*|repaired|here|arriv\w+|scheduled"
    r"|expect|show up|done|look)",
    r"how (?:much )?long(?:er)? (?:will|until|before|till|is)|^updates?$",
    r"(?:is|are) (?:someone|anyone|they|the \w+) (?:still )?coming|where (?:are we|is the \w+er)",
    r"(?:has|have|did) (?:it|this|that|anyone|someone|you|the \w+) ~ (?:scheduled?|fixed|assigned"
    r"|ordered|looked)",
    r"^is (?:it|this|that|the \w+) (?:fixed|done|repaired)",
    r"alguna (?:novedad|noticia|actualizacion)|novedades|cuando (?:van|va|viene|vienen|vendra)n?",
    r"sigo esperando|como va",
)
FIXED = any_of(
    r"fixed|repaired|resolved|sorted|solved|taken care of|took care of",
    r"all (?:good|set|better|done)",
    r"(?:is|are|was|job|work|been|now) (?:done|complete|completed|finished)|^(?:done|completed?)",
    r"(?<!i am )(?<!we are )(?<!i )(?:works?|working|draining|drains|flushing|running) "
    r"(?:again|now|fine|great|perfectly|well|normally|properly)",
    r"(?:is|are) (?:fine|ok|good) now|back (?:on(?! \w+day| the)|to normal)",
    r"(?:heat|power|water|ac) (?:is|came) back",
    r"(?:thanks|thank you) ~ (?:fixing|repairing|sorting|taking care of)",
    r"not (?:leaking|dripping|clogged|beeping|smelling) any ?more|now work(?:s|ing)|never mind",
    r"disregard|cancel(?: (?:it|that|this|the|my|wo))|please cancel|^cancel|unclogged",
    r"no (?:longer (?:need\w*|leak\w+|an issue|a problem)|need to (?:come|send))",
    r"cleared (?:up|itself)|(?:can|please) close",
    r"close (?:it|this|the (?:ticket|order|request|work order)|wo)|stopped (?:leaking|dripping)",
    r"(?:leak|drip|noise|problem|smell) (?:has |is )?(?:stopped|gone)",
    r"(?:do not|not) need (?:anyone|someone|the \w+) ~ (?:anymore|any more|after all|to come)",
    r"ya (?:funciona|sirve|quedo|esta bien)|arreglad[oa]|arregl(?:o|aron)|resuelto|cancel(?:ar|en)",
)
NOT_YET = any_of(
    r"(?:not|never|nothing|nobody|no one|will|would|should|could|to|get|getting|needs?|want|once"
    r"|until|till|when|if|whether|before|unless|hope|hopefully|thought|said|says|supposedly|be"
    r"|being|almost|half|partly|partially|temporarily|marked|no|sin|cuando)(?: [^\s,]+){0,3}$",
)
NOT_FIXED = any_of(
    r"(?:not|never|nothing)(?: (?:been|really|actually|fully|get|got|yet|was|has|is"
    r"|properly)){0,3} (?:fix|fixed|repaired|resolved|done|solved|finished|changed)",
    r"still (?:is |are |does |will |has |have |can |do )?(?:not|no|broken|out|there|the same"
    r"|clogged|blocked|stuck|cold|dead|an issue|a problem|slow|loose|warm|down|leaks|drips|smells"
    r"|runs|(?!waiting|coming|working|going|planning|looking)\w+ing)",
    r"(?<!heat )(?<!power )(?<!water )(?<!ac )(?<!we )(?:is|are|came|come|has come) back(?! "
    r"(?:on|to|up|in|and|from|home|today|tomorrow))",
    r"(?:broken?|leaking|dripping|clogged|blocked|out|happening|started|stopped|died|stuck"
    r"|doing it|backed up|backing up|acting up|down)(?: \w+)? again",
    r"same (?:problem|issue|thing)",
    r"(?:nobody|no one|never|not)(?: (?:has|ever|yet))? (?:came|showed|shown|show|turned up"
    r"|arrived)",
    r"(?:nobody|no one) has (?:come|been)|(?:did|has|have) not come|no show|worse",
    r"did not (?:help|last)|sigue (?:igual|sin|rot[oa]|tapad[oa]|\w+ndo)|(?:todavia|aun) no",
    r"nadie (?:vino|ha venido)|volvio a",
)
EXCEPT = any_of(
    r"(?:but|however|except|although|pero) ~~ (?:dead|broken|leak\w*|drip\w*"
    r"|not (?:\w+ )?(?:work|drain|heat|cool|clos|flush)\w*|nois[ey]|loose|only"
    r"|no (?:sirve|funciona))",
)
THANKS_FOR_GETTING = any_of(r"for (?:getting|having)")
SUPPOSING = any_of(r"(?:if|in case|unless|should)(?: [^\s,]+){0,4}$")
