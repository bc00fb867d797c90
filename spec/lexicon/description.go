package lexicon

// Boilerplate adds nothing to the description of a tool or an argument, beside its name and its type.
// No word here may negate, limit, or give a unit.
var Boilerplate = &Sense{
	english: `is are be it its that which you your want will would like should s whether indicates indicate
		given specified specific provided particular requested associated existing new single unique optional
		detail information info value field flag parameter property object array list string boolean number
		get return returned retrieve fetch use used using choose select target filter based result request body
		resource item entry their certain identifies if`,
	portuguese: `que se ser sera informado informada especificado especifico detalhe informacao valor campo
		parametro objeto lista numero retorna obtem usado usada filtra filtro resultado opcional recurso`,
	includes: []*Sense{SmallWord},
}

// Abbreviation ends in a full stop that does not end a sentence.
var Abbreviation = &Sense{
	english:    `eg ie ex etc vs`,
	portuguese: `pex`,
}

// ClientArgument is an argument that an agent client adds to calls for its own use.
var ClientArgument = &Sense{
	english: `waitforprevious waitforprevioustools toolcallid tooluseid toolaction toolsummary
		taskprogress randomstring requestheartbeat chatinput`,
}

// WorkflowArgument is one that n8n copies from its chat into a call, beside [WorkflowMark]. Alone, it may be a slip.
var WorkflowArgument = &Sense{
	english: `sessionid action tool`,
}

// WorkflowMark is an argument by which a call of n8n's is known.
var WorkflowMark = &Sense{
	english: `toolcallid chatinput`,
}
