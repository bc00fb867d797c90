package desktop

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A Machine is what decides where a config is.
type Machine struct {
	OS     string // as in runtime.GOOS
	Getenv func(string) string
}

// A folder finds the directory that a client's config is under.
type folder func(Machine) (string, error)

// Path returns the client's config file for the user, which may not exist yet.
func (c Client) Path(m Machine) (string, error) {
	dir, err := c.folder(m)
	if err != nil {
		return "", fmt.Errorf("cannot tell where %s keeps its config: %w", c.Title, err)
	}
	return filepath.Join(dir, filepath.FromSlash(c.file)), nil
}

// dir returns the directory that a variable names. A relative one would depend on where the
// client is started.
func (m Machine) dir(variable string) (string, error) {
	dir := m.Getenv(variable)
	if !filepath.IsAbs(dir) {
		return "", fmt.Errorf("%s is %q. Nothing was changed.\nSet it to an absolute path", variable, dir)
	}
	return dir, nil
}

func (m Machine) home() (string, error) {
	if m.OS == "windows" {
		return m.dir("USERPROFILE")
	}
	return m.dir("HOME")
}

func (m Machine) underHome(elem ...string) (string, error) {
	home, err := m.home()
	return filepath.Join(home, filepath.Join(elem...)), err
}

// appData is where desktop applications keep their settings.
func (m Machine) appData() (string, error) {
	switch m.OS {
	case "darwin":
		return m.underHome("Library", "Application Support")
	case "windows":
		return movedBy("APPDATA", "AppData/Roaming")(m)
	default:
		return movedBy("XDG_CONFIG_HOME", ".config")(m)
	}
}

// movedBy is a folder under the home directory, unless a variable names another.
func movedBy(variable, usual string) folder {
	return func(m Machine) (string, error) {
		if m.Getenv(variable) != "" {
			return m.dir(variable)
		}
		return m.underHome(usual)
	}
}

// claudeDesktopFolder follows Windows' redirection for a packaged (Store or MSIX) install: the
// application sees the package's own copy of the config if there is one, and otherwise the usual
// file, but creates a new file inside the package.
func claudeDesktopFolder(m Machine) (string, error) {
	appData, err := m.appData()
	usual := filepath.Join(appData, "Claude")
	if err != nil || m.OS != "windows" {
		return usual, err
	}
	local, err := movedBy("LOCALAPPDATA", "AppData/Local")(m)
	if err != nil {
		return "", err
	}
	hasConfig := func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, "claude_desktop_config.json"))
		return err == nil
	}
	var packaged, configured []string
	packages, _ := os.ReadDir(filepath.Join(local, "Packages")) // none, if it cannot be listed
	for _, p := range packages {
		if strings.HasPrefix(p.Name(), "Claude_") {
			dir := filepath.Join(local, "Packages", p.Name(), "LocalCache", "Roaming", "Claude")
			packaged = append(packaged, dir)
			if hasConfig(dir) {
				configured = append(configured, dir)
			}
		}
	}
	switch {
	case len(configured) > 0:
		packaged = configured
	case len(packaged) == 0 || hasConfig(usual):
		return usual, nil
	}
	if len(packaged) > 1 {
		return "", fmt.Errorf("it is installed more than once (%s). Nothing was changed.\n"+
			"Use --print and add the entry by hand, or open the .mcpb bundle", strings.Join(packaged, ", "))
	}
	return packaged[0], nil
}
