"""Thanks and what goes with them, and the everyday words of two languages."""

from steward.desks.property.reading.plain import any_of, word_set

_FOR = (
    r"(?: for (?:(?:all )?(?:the|your|that|this)(?: (?:quick|fast|prompt|speedy|kind))?(?: "
    r"(?:help|update|info|information|reply|response|time|answer|assistance|heads up|reminder"
    r"|details|confirmation|patience|work|service|turnaround))?|everything|letting (?:me|us) know"
    r"|confirming|getting back(?: to (?:me|us))?|helping|checking|clarifying|following up"
    r"|(?:looking into|taking care of|handling|sending|arranging|scheduling) "
    r"(?:it|this|that|someone))(?: so (?:quickly|fast))?)?"
)
THANKS = any_of(
    r"(?:many )?(?:thanks?(?: you)?|thankyou)(?: (?:so|very) much"
    rf"| a (?:lot|ton|million|bunch))?(?: again)?{_FOR}",
    r"(?:(?:i|we) )?(?:really )?appreciate (?:it|that|this|you"
    r"|(?:the|your) (?:\w+ )?(?:help|update|response|reply))",
    r"(?:much |greatly )?appreciated|cheers|ok|got it|noted|understood|will do",
    r"(?:(?:that|this|it) (?:is|was) |(?:that )?sounds )?(?:great|perfect|good(?! \w)|awesome"
    r"|wonderful|excellent|(?:very )?helpful|cool|fantastic|brilliant|lovely)",
    r"sounds good|good to know|alright|(?:(?:i|we) will )?see (?:you|ya)(?: (?:then|there|soon))?",
    r"(?:that )?makes sense|that helps",
    r"(?:(?:i am|we are) )?looking forward(?: to (?:it|that|(?:meeting|seeing) you))?",
    r"no (?:problem|worries)|received|roger|you are the best|you too",
    r"(?:muchas |mil |muchisimas )?gracias(?: por (?:todo|avisar|(?:su|tu|la) (?:ayuda|respuesta"
    r"|informacion|atencion|tiempo)))?",
    r"perfecto|entendido|de acuerdo|vale|listo|(?:esta|muy) bien|nos vemos(?: entonces)?",
    r"muy amable|(?:se|te) lo agradezco|recibido|excelente",
)
TRIMMINGS = any_of(
    r"hi|hello|hey|dear|good (?:morning|afternoon|evening)|there|team|all|everyone|guys|folks",
    r"steward|(?:(?:best|kind|warm) )?(?:regards|wishes)|best|sincerely|warmly|take care|bye",
    r"talk soon|oh|ah",
    r"have a (?:good|great|nice|lovely|wonderful) (?:day|one|night|weekend|evening|week)|and|so",
    r"then|happy holidays|sent from my \w+|hola|buen(?:os|as) (?:dias|tardes|noches)",
    r"(?:que tenga )?buen dia|saludos|atentamente|hasta (?:luego|pronto)|y",
    r"that is all(?: (?:i|we) needed)?|that answers (?:it|my questions?)",
)
NO_NAME = any_of(
    r"yes|no|not|si|cancel\w*|stop|help|please|call|but|still|urgent|emergency|fire|gas|smoke",
    r"leak\w*|broken|fixed|done|(?:mon|tues|wednes|thurs|fri|satur|sun)day|today|tomorrow|\d\S*",
    r"when|why|how|book|confirm\w*|accept\w*|renew\w*|reschedule|balance|paid|wrong|mice|mold",
    r"flood\w*|ayuda|fuego|\w{3,}ing|\w{2,}ed|rent|lease|tour|deposit|pets?|price|fees?",
    r"unsubscribe|either|both|first|second|later|morning|afternoon|noon|maybe|nothing|nope|undo",
    r"again|month\w*|year|pero|sigue",
)
SPANISH = word_set(
    "inodoro tapado tapada fregadero roto rota gotea goteando estufa cucarachas ratones sigue "
    "recamara recamaras cuarto cita precio mascotas perfecto entendido pagar saldo renovar "
    "el la los las un una unos del al de que en y es esta estan estoy estamos hay por para con "
    "sin mi mis su sus se lo le nos yo usted pero muy mas como cuando cuanto donde cual porque "
    "hola gracias favor buenos buenas dias tardes noches tengo tenemos tiene tienen quiero "
    "quisiera necesito puede pueden puedo funciona sirve agua luz bano cocina puerta renta "
    "alquiler huele apartamento departamento ayuda fuego incendio humo fuga olor desde ya todavia "
    "aqui ahora hoy manana saludos disponible debo pago contrato calefaccion emergencia urgente "
    "auxilio"
)
ENGLISH = word_set(
    "the an is are was were am be been i we you it they my our your this that there and but or of "
    "to in on at for with from not do does did have has will would can could please thanks thank "
    "hi hello what when how where any still apartment rent water"
)
