// Package content holds the built-in manual as files, and loads those files and a project's own.
// It is not for use outside pipebook.
package content

import "errors"

// Content is everything that a site is made from.
type Content struct {
	Site      Site
	Manual    *Manual
	Scenarios []*Scenario
	Tours     []*Tour
	Scenes    map[string]*Scene
	Figures   map[string]*Figure
}

// Load reads a whole folder. It reports the mistakes of every kind of file together.
func Load(folder *Folder) (*Content, error) {
	c := &Content{Site: folder.Site}
	var errs []error
	var err error
	c.Manual, err = LoadManual(folder)
	errs = append(errs, err)
	c.Scenarios, err = LoadScenarios(folder)
	errs = append(errs, err)
	c.Tours, err = LoadTours(folder)
	errs = append(errs, err)
	c.Scenes, err = LoadScenes(folder)
	errs = append(errs, err)
	c.Figures, err = LoadFigures(folder)
	errs = append(errs, err)
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return c, c.checkParts()
}
