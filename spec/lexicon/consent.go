package lexicon

// Consent is what a person types to say yes to a question.
var Consent = &Sense{
	english:    `y yes`,
	portuguese: `s sim`,
}
