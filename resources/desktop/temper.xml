<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-temper-project">
    <comment>Temper project</comment>
    <comment xml:lang="es">Proyecto de Temper</comment>
    <comment xml:lang="zh_CN">Temper 项目</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="temper"/>
    <glob pattern="*.temper"/>
  </mime-type>
</mime-info>
