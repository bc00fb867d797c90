package prose

import "testing"

func TestIsUUID(t *testing.T) {
	for text, want := range map[string]bool{
		"123e4567-e89b-12d3-a456-426614174000":  true,
		"123E4567-E89B-12D3-A456-426614174000":  true,
		"123e4567e-89b-12d3-a456-426614174000":  false,
		"123e4567-e89b-12d3-a456-42661417400g":  false,
		"123e4567-e89b-12d3-a456-4266141740000": false,
		"xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx":  false,
		"":                                      false,
	} {
		if got := IsUUID(text); got != want {
			t.Errorf("IsUUID(%q) = %v", text, got)
		}
	}
}

func TestIsDigits(t *testing.T) {
	for text, want := range map[string]bool{"0": true, "007": true, "": false, "1a1": false, "-1": false, "٣": false} {
		if got := IsDigits(text); got != want {
			t.Errorf("IsDigits(%q) = %v", text, got)
		}
	}
}
