<?xml version='1.0' encoding='UTF-8'?>
<wrapper version="1" size="9.5">
  <pattern name="area" children="beside">
    <filter key="region" near="1.09">
      <row size="9.5">
        <column name="region" at="0 4.39"/>
      </row>
      <present of="region"/>
      <concept of="region" is="text code"/>
      <style of="region" size="9.5" bold="yes" italic="no"/>
      <style of="region" font="Helvetica" weight="0.5"/>
      <style of="region" colour="#1d232a" weight="0.6"/>
      <text of="row" negate="yes" concept="total" weight="1.5"/>
      <space above="1.5" weight="0.45"/>
      <prose negate="yes" weight="1.5"/>
      <style of="right" font="Helvetica" size="9.5" bold="no" italic="no" weight="0.5"/>
      <indent of="region" at="0.7" slack="1.6" weight="0.3"/>
    </filter>
    <field name="region">
      <locator column="region">
        <extent full="yes" width="4.4"/>
      </locator>
    </field>
    <required field="region"/>
    <unbroken field="region"/>
    <highlights/>
    <page-numbers ends="yes"/>
    <pattern name="harbour" children="beside">
      <filter key="port">
        <row size="9.5">
          <column name="port" at="0 5.45"/>
        </row>
        <present of="port"/>
        <concept of="port" is="text code"/>
        <style of="port" size="9.5" bold="no" italic="no"/>
        <style of="port" font="Helvetica" weight="0.5"/>
        <style of="port" colour="#1d232a" weight="0.6"/>
        <text of="row" negate="yes" concept="total" weight="1.5"/>
        <space above="1.5" weight="0.27"/>
        <prose negate="yes" weight="1.5"/>
        <style of="below" font="Helvetica" size="9.5" bold="no" italic="no" weight="0.21"/>
        <style of="above" font="Helvetica" italic="no" weight="0.12"/>
        <indent of="port" at="10.1" slack="1.6" weight="0.3"/>
      </filter>
      <field name="port">
        <locator column="port">
          <extent full="yes" width="5.4"/>
        </locator>
      </field>
      <required field="port"/>
      <unbroken field="port"/>
      <has-children/>
      <pattern name="figure" order="across">
        <filter key="tonnes">
          <row size="9.5">
            <column name="tonnes" at="0 2.5" align="right" figure="yes"/>
          </row>
          <present of="tonnes"/>
          <concept of="tonnes" is="number"/>
          <style of="tonnes" size="9.5" bold="no" italic="no"/>
          <style of="tonnes" font="Helvetica" weight="0.5"/>
          <text of="row" negate="yes" concept="total" weight="1.5"/>
          <text of="top" negate="yes" concept="total" weight="1.5"/>
          <present of="left"/>
          <outermost of="start"/>
        </filter>
        <field name="year">
          <locator least="3.8" anywhere="yes">
            <spatial x="overlap" y="before" pick="1" alike="yes" weight="1.5"/>
            <spatial x="same-end" y="before" pick="1" alike="yes" weight="1.5"/>
            <spatial y="before" pick="1" alike="yes" weight="1.5"/>
            <concept is="number" weight="1.5"/>
            <style font="Helvetica" size="9" bold="yes" italic="no"/>
            <style colour="#ffffff" weight="0.4"/>
          </locator>
        </field>
        <field name="tonnes">
          <locator column="tonnes"/>
        </field>
        <required field="year"/>
        <kind field="year" is="code number"/>
        <running field="year"/>
        <required field="tonnes"/>
        <kind field="tonnes" is="number"/>
        <complete/>
      </pattern>
    </pattern>
  </pattern>
  <examples>
    <document name="bulletin-1.pdf" sha256="ff73e475fe3997df35a1aeba22d32aee950a375e5eb2460ce299a48ca240de37"/>
    <example pattern="area" document="bulletin-1.pdf">
      <mark field="region" page="1" box="54.6 164.2 94.8 174.2"/>
    </example>
    <example pattern="area" document="bulletin-1.pdf">
      <mark field="region" page="1" box="54.6 272.5 96.3 282.5"/>
    </example>
    <example pattern="harbour" document="bulletin-1.pdf">
      <mark field="port" page="1" box="144.3 164.2 186 174.2"/>
    </example>
    <example pattern="harbour" document="bulletin-1.pdf">
      <mark field="port" page="1" box="144.3 290.5 180.2 300.5"/>
    </example>
    <example pattern="figure" document="bulletin-1.pdf">
      <mark field="year" page="1" box="290.2 146.6 310.2 156"/>
      <mark field="tonnes" page="1" box="286.4 164.2 310.2 174.2"/>
    </example>
    <example pattern="figure" document="bulletin-1.pdf">
      <mark field="year" page="1" box="347.8 146.6 367.8 156"/>
      <mark field="tonnes" page="1" box="344 272.5 367.8 282.5"/>
    </example>
  </examples>
  <learnt>ef2a0371 9b68359d a20e63f8 a1198ce0 fd774014 6fdb13cf 8986a426 a8157619 a65c7a20 68e39a18 edaa65ce 5f368f9b 7ec68bd9 f7d518e6 5601f559 c376fbb9 6188fe2a 00908694 dd0fa8e8 60b2c8af 0db21296 9f1e414d bd22b728 aa7002ad 928210a4 ac286706 54d11994 5eb1f66c 547af6ba a0a0b1d6 b32b0fd9 c6fa58c0 3f93d573 af776d0a 8b754955 40363589 e24d6692 ccbe8a28 e392d733 ea42c96c 96248a38 fd8d833e 7ad22831 032dd462 135edd38 767fafc0 68a9f07e 22e059b4 54ddb08d</learnt>
</wrapper>
